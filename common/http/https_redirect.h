// Sends those who come from another machine by plain HTTP on to HTTPS.
#pragma once

#include "common/http/http.h"

// True if the request needed that, and is now answered.
bool https_redirect(Request *request);
