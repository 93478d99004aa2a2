#include "client/web/limits.h"

#include <stddef.h>
#include <string.h>

#include "common/base/error.h"

#define LIMIT(key, standard)                                                                       \
    { #key, offsetof(WebLimits, key), standard }

// A class of 300 may stand behind one address, and a browser keeps a few connections open.
static const struct {
    const char *key;
    size_t offset;
    int standard;
} LIMITS[] = {
    LIMIT(connections, 4000), LIMIT(connections_per_address, 2000),
    LIMIT(visitors, 800),     LIMIT(visitors_per_address, 400),
    LIMIT(bots, 100),         LIMIT(bots_per_visitor, 15),
    LIMIT(request_ms, 30000), LIMIT(idle_ms, 300000),
};

static int *field(WebLimits *limits, size_t index) {
    return (int *)((char *)limits + LIMITS[index].offset);
}

static bool set_limit(WebLimits *limits, const char *argument, GError **error) {
    g_auto(GStrv) parts = g_strsplit(argument, "=", 2);
    g_autoptr(GString) keys = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(LIMITS); i++) {
        g_string_append_printf(keys, "%s%s", i ? ", " : "", LIMITS[i].key);
        if (!parts[0] || g_ascii_strcasecmp(g_strstrip(parts[0]), LIMITS[i].key) != 0)
            continue;
        gint64 value = 0;
        if (!parts[1] ||
            !g_ascii_string_to_signed(g_strstrip(parts[1]), 10, 0, G_MAXINT, &value, NULL))
            return error_usage(error, "The limit %s needs a whole number, as in %s=%d.",
                               LIMITS[i].key, LIMITS[i].key, LIMITS[i].standard);
        *field(limits, i) = (int)value;
        return true;
    }
    return error_usage(error, "There is no limit '%s'. The limits are: %s.", argument, keys->str);
}

bool web_limits_parse(char *const *arguments, WebLimits *limits, GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(LIMITS); i++)
        *field(limits, i) = LIMITS[i].standard;
    for (; arguments && *arguments; arguments++)
        if (!set_limit(limits, *arguments, error))
            return false;
    return true;
}
