// Where a competition lies in Redis. A coordinator opens a new session each time that it connects,
// and fills it from scratch, so nothing that Redis holds is ever needed again.
//
//   parlor:session      "VERSION ID LEASE_S SANDBOXED" of the session that workers should serve
//   parlor:ID:entrants  a list of QueueEntrant
//   parlor:ID:jobs      a stream of QueueJob, read by one group; an entry's ID is "TICKET-0"
//   parlor:ID:results   a stream of QueueResult
#pragma once

#include "bot/arena/queue/redis.h"
#include "common/base/scratch.h"

#define SESSION_KEY "parlor:session"
#define WORKERS_GROUP "workers"

enum {
    SESSION_TEXT_BYTES = 128
};

// Plain data; zeroed, it is no session.
typedef struct {
    char text[SESSION_TEXT_BYTES]; // the value of SESSION_KEY
    char entrants[SESSION_TEXT_BYTES], jobs[SESSION_TEXT_BYTES], results[SESSION_TEXT_BYTES];
    int lease_s;
    bool sandboxed;
} Session;

Session session_new(int lease_s, bool sandboxed);
// The error says so if the session is of another version of Parlor.
bool session_read(Session *session, const char *text, GError **error);

// The entries in the reply to XREAD or XREADGROUP on one stream, or NULL.
const redisReply *session_entries(const redisReply *reply);
// An entry's ID and the message that it holds, as strings, or NULL.
const redisReply *session_entry_id(const redisReply *entry);
const redisReply *session_entry_message(const redisReply *entry);

GBytes *session_pack(const ProtobufCMessage *message);
// Into the scratch; NULL if there is no string, or it is too long or malformed.
void *session_unpack(const redisReply *string, const ProtobufCMessageDescriptor *type,
                     size_t max_bytes, Scratch *scratch);
// The two arguments that %b takes.
#define BYTES_ARGUMENT(bytes) g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)
