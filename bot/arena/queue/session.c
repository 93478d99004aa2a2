#include "bot/arena/queue/session.h"

#include <string.h>

#include "bot/arena/queue/limits.h"
#include "common/base/error.h"
#include "common/base/text.h"

enum {
    SHOWN_VERSION_CHARACTERS = 32
};

Session session_new(int lease_s, bool sandboxed) {
    g_autofree char *id = g_uuid_string_random();
    g_autofree char *text = g_strdup_printf(PARLOR_VERSION " %s %d %d", id, lease_s, sandboxed);
    Session session;
    session_read(&session, text, NULL);
    return session;
}

bool session_read(Session *session, const char *text, GError **error) {
    g_auto(GStrv) words = g_strsplit(text, " ", 5);
    if (words[0] && strcmp(words[0], PARLOR_VERSION) != 0) {
        g_autofree char *theirs = text_plain(words[0], SHOWN_VERSION_CHARACTERS);
        return error_failure(error,
                             "The competition runs on Parlor version %s, and this worker is "
                             "version " PARLOR_VERSION ". Install the same version on both.",
                             theirs);
    }
    gint64 lease_s;
    if (strlen(text) >= SESSION_TEXT_BYTES || g_strv_length(words) != 4 ||
        !g_uuid_string_is_valid(words[1]) ||
        !g_ascii_string_to_signed(words[2], 10, MIN_LEASE_S, MAX_LEASE_S, &lease_s, NULL))
        return error_failure(error, "The key " SESSION_KEY " in Redis is not one that we wrote.");
    *session = (Session){.lease_s = (int)lease_s, .sandboxed = strcmp(words[3], "0") != 0};
    g_strlcpy(session->text, text, SESSION_TEXT_BYTES);
    g_snprintf(session->entrants, SESSION_TEXT_BYTES, "parlor:%s:entrants", words[1]);
    g_snprintf(session->jobs, SESSION_TEXT_BYTES, "parlor:%s:jobs", words[1]);
    g_snprintf(session->results, SESSION_TEXT_BYTES, "parlor:%s:results", words[1]);
    return true;
}

const redisReply *session_entries(const redisReply *reply) {
    return redis_element(redis_element(reply, 0), 1);
}

const redisReply *session_entry_id(const redisReply *entry) {
    return redis_string(redis_element(entry, 0));
}

const redisReply *session_entry_message(const redisReply *entry) {
    return redis_string(redis_element(redis_element(entry, 1), 1));
}

GBytes *session_pack(const ProtobufCMessage *message) {
    uint8_t *bytes = g_malloc(protobuf_c_message_get_packed_size(message));
    return g_bytes_new_take(bytes, protobuf_c_message_pack(message, bytes));
}

void *session_unpack(const redisReply *string, const ProtobufCMessageDescriptor *type,
                     size_t max_bytes, Scratch *scratch) {
    if (!redis_string(string) || string->len > max_bytes)
        return NULL;
    return scratch_unpack(scratch, type, (const uint8_t *)string->str, string->len,
                          string->len + MESSAGE_PARTS_BYTES);
}
