#include "bot/arena/queue/queue_message.h"

#include "bot/arena/queue/limits.h"

const redisReply *queue_message_entries(const redisReply *reply) {
    return redis_element(redis_element(reply, 0), 1);
}

const redisReply *queue_message_id(const redisReply *entry) {
    return redis_string(redis_element(entry, 0));
}

const redisReply *queue_message_body(const redisReply *entry) {
    return redis_string(redis_element(redis_element(entry, 1), 1));
}

void *queue_message_unpack(const redisReply *string, const ProtobufCMessageDescriptor *type,
                           size_t max_bytes, Scratch *scratch) {
    if (!redis_string(string) || string->len > max_bytes)
        return NULL;
    return scratch_unpack(scratch, type, (const uint8_t *)string->str, string->len,
                          string->len + MESSAGE_PARTS_BYTES);
}
