// A deadline as a teacher types it.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// Sets milliseconds since 1970, or 0 for "none". A time without a zone is this machine's, and a
// date without a time means the end of that day.
bool deadline_parse(const char *text, int64_t *time, GError **error);
// In this machine's time zone. The caller frees it.
char *deadline_describe(int64_t time);
