#include "common/base/error.h"

GQuark error_domain(void) {
    return g_quark_from_static_string("parlor");
}

G_GNUC_PRINTF(3, 0)
static void set(GError **error, ErrorCode code, const char *format, va_list arguments) {
    g_propagate_error(error, g_error_new_valist(PARLOR_ERROR, (int)code, format, arguments));
}

bool error_usage(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set(error, ERROR_USAGE, format, arguments);
    va_end(arguments);
    return false;
}

bool error_failure(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set(error, ERROR_FAILURE, format, arguments);
    va_end(arguments);
    return false;
}
