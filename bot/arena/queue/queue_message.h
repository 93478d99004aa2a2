// The protobuf messages that Redis holds, and the stream entries that carry them.
#pragma once

#include "bot/arena/queue/redis.h"
#include "common/base/scratch.h"

// The entries in the reply to XREAD or XREADGROUP on one stream, or NULL.
const redisReply *queue_message_entries(const redisReply *reply);
// An entry's ID and the message that it holds, as strings, or NULL.
const redisReply *queue_message_id(const redisReply *entry);
const redisReply *queue_message_body(const redisReply *entry);

// Into the scratch; NULL if there is no string, or it is too long or malformed.
void *queue_message_unpack(const redisReply *string, const ProtobufCMessageDescriptor *type,
                           size_t max_bytes, Scratch *scratch);
// The two arguments that %b takes.
#define BYTES_ARGUMENT(bytes) g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)
