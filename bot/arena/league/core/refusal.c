#include "bot/arena/league/core/refusal.h"

#include <stdio.h>

#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/base/text.h"

enum {
    REPEATED_FAILURE_MS = 60000
};

GQuark refusal_domain(void) {
    return g_quark_from_static_string("parlor-league-refusal");
}

bool refusal_set(GError **error, Refusal refusal, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(REFUSAL_ERROR, (int)refusal, format, arguments));
    va_end(arguments);
    return false;
}

bool refusal_from_usage(GError **error, Refusal refusal) {
    if (error && g_error_matches(*error, PARLOR_ERROR, ERROR_USAGE)) {
        (*error)->domain = REFUSAL_ERROR;
        (*error)->code = (int)refusal;
    }
    return false;
}

// A full disk fails every game's result, and must not fill the log as well.
void refusal_log_failure(const GError *error) {
    static guint last;
    static int64_t quiet_until_ms;
    if (g_str_hash(error->message) == last && clock_now_ms() < quiet_until_ms)
        return;
    last = g_str_hash(error->message);
    quiet_until_ms = clock_now_ms() + REPEATED_FAILURE_MS;
    g_autofree char *plain = text_plain(error->message, G_MAXSIZE);
    fprintf(stderr, "warning: %s\n", plain);
}
