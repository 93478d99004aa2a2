// Why the league says no, as a GError whose code the API turns into a status and a name.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define REFUSAL_ERROR (refusal_domain())

typedef enum {
    REFUSAL_BAD_REQUEST,
    REFUSAL_BAD_NAME,
    REFUSAL_BAD_MAP,
    REFUSAL_NOT_A_BOT,
    REFUSAL_UNAUTHORIZED,
    REFUSAL_WRONG_CODE,
    REFUSAL_ROSTER_ONLY,
    REFUSAL_FORBIDDEN,
    REFUSAL_NOT_FOUND,
    REFUSAL_NAME_TAKEN,
    REFUSAL_PAST_DEADLINE,
    REFUSAL_CLOSED,
    REFUSAL_REPLACED,
    REFUSAL_TOO_MANY_DRAFTS,
    REFUSAL_TOO_MANY_VERSIONS,
    REFUSAL_LEAGUE_FULL,
    REFUSAL_TOO_LARGE,
    REFUSAL_TOO_FAST,
    REFUSAL_BUSY,
    REFUSAL_MACHINE_FAILED,
    REFUSAL_DISK_FULL,
    REFUSAL_COUNT,
} Refusal;

GQuark refusal_domain(void);
// Sets the error and returns false.
bool refusal_set(GError **error, Refusal refusal, const char *format, ...) G_GNUC_PRINTF(3, 4);
// Makes an ERROR_USAGE into that refusal, and leaves other errors as they are. Returns false.
bool refusal_from_usage(GError **error, Refusal refusal);

// Tells the organiser, on stderr, of a failure that the league outlives.
void refusal_log_failure(const GError *error);
