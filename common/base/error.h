// Errors as GError: a sentence for the user, and whether the user's input was at fault.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define PARLOR_ERROR (error_domain())

// A code is also the program's exit status.
typedef enum {
    ERROR_FAILURE = 1,
    ERROR_USAGE = 2,
} ErrorCode;

GQuark error_domain(void);

// Both set the error and return false, so that a check can end in `return error_usage(...)`.
bool error_usage(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool error_failure(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
