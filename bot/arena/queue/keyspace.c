#include "bot/arena/queue/keyspace.h"

#include <string.h>

#include "bot/arena/queue/limits.h"
#include "common/base/error.h"
#include "common/base/text.h"

enum {
    SHOWN_VERSION_CHARACTERS = 32
};

Keyspace keyspace_new(int lease_s, bool sandboxed) {
    g_autofree char *id = g_uuid_string_random();
    g_autofree char *text = g_strdup_printf(PARLOR_VERSION " %s %d %d", id, lease_s, sandboxed);
    Keyspace keyspace;
    keyspace_read(&keyspace, text, NULL);
    return keyspace;
}

bool keyspace_read(Keyspace *keyspace, const char *text, GError **error) {
    g_auto(GStrv) words = g_strsplit(text, " ", 5);
    if (words[0] && strcmp(words[0], PARLOR_VERSION) != 0) {
        g_autofree char *theirs = text_plain(words[0], SHOWN_VERSION_CHARACTERS);
        return error_failure(error,
                             "The competition runs on Parlor version %s, and this worker is "
                             "version " PARLOR_VERSION ". Install the same version on both.",
                             theirs);
    }
    gint64 lease_s;
    if (strlen(text) >= KEYSPACE_TEXT_BYTES || g_strv_length(words) != 4 ||
        !g_uuid_string_is_valid(words[1]) ||
        !g_ascii_string_to_signed(words[2], 10, MIN_LEASE_S, MAX_LEASE_S, &lease_s, NULL))
        return error_failure(error, "The key " KEYSPACE_KEY " in Redis is not one that we wrote.");
    *keyspace = (Keyspace){.lease_s = (int)lease_s, .sandboxed = strcmp(words[3], "0") != 0};
    g_strlcpy(keyspace->text, text, KEYSPACE_TEXT_BYTES);
    g_snprintf(keyspace->entrants, KEYSPACE_TEXT_BYTES, "parlor:%s:entrants", words[1]);
    g_snprintf(keyspace->jobs, KEYSPACE_TEXT_BYTES, "parlor:%s:jobs", words[1]);
    g_snprintf(keyspace->results, KEYSPACE_TEXT_BYTES, "parlor:%s:results", words[1]);
    return true;
}
