// Keeps other sites' pages out, even when their name has been pointed at this machine.
#pragma once

#include "common/http/http.h"

// NULL if the request may go on, or else a static sentence. `names` are further host names that
// lead here; the list ends with NULL, or is NULL.
const char *origin_objection(const Request *request, char *const *names);

// Whether a checked request was addressed to this machine's loopback.
bool origin_is_loopback(const Request *request);

// The Host header without its port, for the caller to free; NULL if it is anything but those two.
char *origin_host_name(const Request *request);
