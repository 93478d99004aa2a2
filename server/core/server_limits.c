#include "server/core/server_limits.h"

#include <string.h>

#include "common/base/error.h"

typedef struct {
    const char *key;
    size_t offset;
    int standard;
    int max;
    bool lifted_by_trust;
    const char *help;
} LimitEntry;

#define LIMIT(key) #key, offsetof(Limits, key)
enum {
    MEBIBYTE = 1024 * 1024,
    UNLIMITED = G_MAXINT / 4
};

static const LimitEntry entries[] = {
    {LIMIT(frame_bytes), MAX_CLIENT_FRAME_BYTES, MAX_SERVER_FRAME_BYTES, false, "one message"},
    {LIMIT(name_characters), MAX_NAME_CHARACTERS, MAX_NAME_CHARACTERS, false, "a name"},
    {LIMIT(chat_characters), MAX_CHAT_CHARACTERS, 2000, false, "a line of chat"},
    {LIMIT(messages_per_second), 500, UNLIMITED, true, "of a connection, due moves aside"},
    {LIMIT(chats_per_minute), 60, UNLIMITED, true, "of a connection"},
    {LIMIT(guesses_per_minute), 60, UNLIMITED, true, "wrong codes and passwords of an address"},
    {LIMIT(connections), 16000, UNLIMITED, true, "in all"},
    {LIMIT(connections_per_address), 2000, UNLIMITED, true, "from one address"},
    {LIMIT(matches), 20000, UNLIMITED, true, "unfinished, in all"},
    {LIMIT(matches_per_address), 5000, UNLIMITED, true, "unfinished, made from one address"},
    {LIMIT(matches_per_connection), 1024, UNLIMITED, true, "played or watched at once"},
    {LIMIT(hello_ms), 10000, UNLIMITED, true, "to say hello; 12 times this to type a password"},
    {LIMIT(heartbeat_ms), HEARTBEAT_MS, UNLIMITED, true, "silence before a ping; 3 times is dead"},
    {LIMIT(grace_ms), GRACE_MS, UNLIMITED, false, "how long a seat waits for its player"},
    {LIMIT(output_bytes), 8 * MEBIBYTE, UNLIMITED, true, "queued for one that does not read"},
    {LIMIT(all_output_bytes), 256 * MEBIBYTE, UNLIMITED, true, "queued for all of those"},
};

Limits limits_default(bool trusting) {
    Limits limits = {0};
    for (const LimitEntry *entry = entries; entry < entries + G_N_ELEMENTS(entries); entry++)
        G_STRUCT_MEMBER(int, &limits, entry->offset) =
            trusting && entry->lifted_by_trust ? entry->max : entry->standard;
    return limits;
}

bool limits_set(Limits *limits, const char *argument, GError **error) {
    g_auto(GStrv) parts = g_strsplit(argument, "=", 2);
    if (g_strv_length(parts) != 2)
        return error_usage(error, "--limit takes KEY=VALUE, not '%s'.", argument);
    for (const LimitEntry *entry = entries; entry < entries + G_N_ELEMENTS(entries); entry++) {
        gint64 value = 0;
        if (g_ascii_strcasecmp(g_strstrip(parts[0]), entry->key) != 0)
            continue;
        if (!g_ascii_string_to_signed(g_strstrip(parts[1]), 10, 1, entry->max, &value, NULL))
            return error_usage(error, "The limit %s takes a whole number from 1 to %d, not '%s'.",
                               entry->key, entry->max, parts[1]);
        G_STRUCT_MEMBER(int, limits, entry->offset) = (int)value;
        return true;
    }
    g_autofree char *list = limits_describe();
    return error_usage(error, "There is no limit called '%s'. The limits are:\n%s", parts[0], list);
}

char *limits_describe(void) {
    GString *text = g_string_new("");
    for (const LimitEntry *entry = entries; entry < entries + G_N_ELEMENTS(entries); entry++)
        g_string_append_printf(text, "%s  %s=%d: %s", text->len ? "\n" : "", entry->key,
                               entry->standard, entry->help);
    return g_string_free(text, false);
}

double allowance_left(Allowance *allowance, double per_second, double burst_seconds,
                      int64_t now_ms) {
    double regained = (double)(now_ms - allowance->at_ms) * per_second / 1000;
    allowance->spent = MAX(allowance->spent - regained, 0);
    allowance->at_ms = now_ms;
    return MAX(per_second * burst_seconds, 1) - allowance->spent;
}
