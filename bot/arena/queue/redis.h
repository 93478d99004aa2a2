// A connection to Redis on the loop. It logs in, and once it has worked it outlasts outages.
// hiredis writes the commands and reads the replies; its own asynchronous layer is not used, as it
// has no deadlines and no limit on a reply.
#pragma once

#include <event2/event.h>
#include <hiredis/hiredis.h>

#include "bot/arena/queue/redis_url.h"

typedef struct Redis Redis;

// They run from the loop, and must not free the connection.
typedef struct {
    void (*ready)(void *context); // after each login
    void (*lost)(void *context);  // optional; no reply to an earlier command will come
    void (*failed)(void *context, const GError *error); // nothing follows
} RedisHandlers;

// The reply may have any shape. It is an error only if a stream or its group has gone: other
// errors fail the connection.
typedef void (*RedisReplied)(void *context, const redisReply *reply);

// The URL must outlive it.
Redis *redis_open(struct event_base *loop, const RedisUrl *url, size_t max_reply_bytes,
                  const RedisHandlers *handlers, void *context);
// Gives Redis up to REDIS_LEAVE_MS to carry out what was sent, and closes.
void redis_free(Redis *redis);

bool redis_is_ready(const Redis *redis);
// The format is hiredis's: %s and %b stand within one argument. `replied` may be NULL. While the
// connection is not ready, the command is dropped.
void redis_send(Redis *redis, RedisReplied replied, void *context, const char *format, ...);
// For a command of any length, as words that end with NULL.
void redis_send_words(Redis *redis, char *const *words);
// This context will not hear of the replies to the commands that it has sent so far.
void redis_forget(Redis *redis, const void *context);

// An array's element; NULL if the reply is NULL, is no array or is too short.
const redisReply *redis_element(const redisReply *reply, size_t index);
// The reply if it is a string, or else NULL.
const redisReply *redis_string(const redisReply *reply);
