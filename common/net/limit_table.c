#include "common/net/limit_table.h"

#include "common/base/error.h"

void limit_table_set_defaults(const LimitEntry *table, void *limits, bool trusting) {
    for (const LimitEntry *entry = table; entry->key; entry++)
        G_STRUCT_MEMBER(int, limits, entry->offset) =
            trusting && entry->lifted_by_trust ? entry->max : entry->standard;
}

static bool set_limit(const LimitEntry *table, void *limits, const char *argument, GError **error) {
    g_auto(GStrv) parts = g_strsplit(argument, "=", 2);
    if (g_strv_length(parts) != 2)
        return error_usage(error, "--limit takes KEY=VALUE, not '%s'.", argument);
    const char *key = g_strdelimit(g_strstrip(parts[0]), "-", '_'), *text = g_strstrip(parts[1]);
    for (const LimitEntry *entry = table; entry->key; entry++) {
        gint64 value = 0;
        if (g_ascii_strcasecmp(key, entry->key) != 0)
            continue;
        if (!g_ascii_string_to_signed(text, 10, entry->min, entry->max, &value, NULL))
            return error_usage(error, "The limit %s takes a whole number from %d to %d, not '%s'.",
                               entry->key, entry->min, entry->max, text);
        G_STRUCT_MEMBER(int, limits, entry->offset) = (int)value;
        return true;
    }
    g_autofree char *list = limit_table_describe(table);
    return error_usage(error, "There is no limit called '%s'. The limits are:\n%s", key, list);
}

bool limit_table_parse(const LimitEntry *table, void *limits, char *const *arguments,
                       GError **error) {
    for (; arguments && *arguments; arguments++)
        if (!set_limit(table, limits, *arguments, error))
            return false;
    return true;
}

char *limit_table_describe(const LimitEntry *table) {
    GString *text = g_string_new("");
    for (const LimitEntry *entry = table; entry->key; entry++)
        g_string_append_printf(text, "%s  %s=%d: %s", text->len ? "\n" : "", entry->key,
                               entry->standard, entry->help);
    return g_string_free(text, false);
}
