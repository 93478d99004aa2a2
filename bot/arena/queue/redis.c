#include "bot/arena/queue/redis.h"

#include <event2/buffer.h>
#include <string.h>

#include "bot/arena/queue/limits.h"
#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/net/stream.h"

enum {
    READ_BYTES = 64 * 1024,
    WRITE_BYTES = 64 * 1024,
};

typedef enum {
    REDIS_AWAY,
    REDIS_LOGGING_IN,
    REDIS_READY,
    REDIS_FAILED,
} RedisState;

// Who waits for a reply.
typedef struct {
    RedisReplied replied;
    void *context;
} Awaited;

struct Redis {
    struct event_base *loop;
    const RedisUrl *url;
    const RedisHandlers *handlers;
    void *context;
    RedisState state;
    AddressList *addresses;
    ServerTrust *trust;
    Stream *stream;
    struct evbuffer *output;
    redisReader *reader;
    GQueue awaited; // one for each command not yet answered
    size_t reply_bytes, max_reply_bytes;
    struct event *retry, *flush, *watchdog;
    size_t unsent_bytes; // at the watchdog's last look
    int silent_s, away_s;
    bool has_worked;
};

static void disconnect(Redis *redis, RedisState state) {
    g_clear_pointer(&redis->stream, stream_free);
    g_clear_pointer(&redis->addresses, freeaddrinfo);
    evbuffer_drain(redis->output, evbuffer_get_length(redis->output));
    g_clear_pointer(&redis->reader, redisReaderFree);
    g_queue_clear_full(&redis->awaited, g_free);
    redis->reply_bytes = 0;
    redis->silent_s = 0;
    redis->state = state;
}

static void fail(Redis *redis, const char *what, const char *detail) {
    g_autofree char *shown = text_plain(detail, MAX_DETAIL_CHARACTERS);
    g_autoptr(GError) error = NULL;
    error_failure(&error, "Redis at %s %s%s%s", redis->url->place, what, *shown ? ": " : ".",
                  shown);
    disconnect(redis, REDIS_FAILED);
    redis->handlers->failed(redis->context, error);
}

static void lose(Redis *redis, const char *why) {
    if (!redis->has_worked || redis->away_s >= REDIS_OUTAGE_S) {
        g_autofree char *advice = g_strconcat(why, ". Is redis-server running there",
                                              redis->url->tls ? ", with --tls-port?" : "?", NULL);
        fail(redis, "cannot be reached", advice);
        return;
    }
    bool was_ready = redis->state == REDIS_READY;
    disconnect(redis, REDIS_AWAY);
    clock_arm(redis->retry, REDIS_RETRY_MS);
    if (was_ready) {
        g_printerr("Lost Redis at %s: %s. Trying again.\n", redis->url->place, why);
        if (redis->handlers->lost)
            redis->handlers->lost(redis->context);
    }
}

static void take_error(Redis *redis, const char *text) {
    if (g_str_has_prefix(text, "LOADING")) {
        redis->has_worked = true; // it is there, and worth waiting for
        lose(redis, "it is loading its data");
    } else if (g_str_has_prefix(text, "WRONGPASS")) {
        fail(redis, "refused the password", "");
    } else if (g_str_has_prefix(text, "NOAUTH")) {
        fail(redis, "wants a password", "give it as redis://:PASSWORD@HOST or in REDISCLI_AUTH.");
    } else if (strstr(text, "without any password configured")) {
        fail(redis, "has no password, but one was given", "");
    } else if (g_str_has_prefix(text, "ERR unknown command")) {
        fail(redis, "is too old, or lacks a command", "the queue takes " OLDEST_REDIS " or later.");
    } else {
        fail(redis, "refused a command", text);
    }
}

static void take_reply(Redis *redis, const redisReply *reply) {
    g_autofree Awaited *awaited = g_queue_pop_head(&redis->awaited);
    if (reply->type == REDIS_REPLY_ERROR && !g_str_has_prefix(reply->str, "NOGROUP") &&
        !g_str_has_prefix(reply->str, "UNBLOCKED")) {
        take_error(redis, reply->str);
    } else if (awaited && awaited->replied) {
        awaited->replied(awaited->context, reply);
    } else if (redis->state == REDIS_LOGGING_IN && redis->awaited.length == 0) {
        redis->state = REDIS_READY;
        redis->has_worked = true;
        redis->away_s = 0;
        redis->handlers->ready(redis->context);
    }
}

static void take_end(Redis *redis) {
    const char *failure = stream_failure(redis->stream);
    const char *cause = failure ? failure : "it closed the connection";
    if (server_trust_refusal(redis->trust))
        fail(redis, "is not trusted", server_trust_refusal(redis->trust));
    else if (failure == tls_not_spoken)
        fail(redis, "does not use TLS on that port", "give the port of its --tls-port.");
    else if (!redis->has_worked && stream_has_connected(redis->stream))
        fail(redis, "hung up at once",
             redis->url->tls ? "does it ask for a client's certificate? Start it with "
                               "--tls-auth-clients no."
                             : "if that is its TLS port, use rediss://.");
    else
        lose(redis, cause);
}

static void on_readable(void *context) {
    Redis *redis = context;
    char bytes[READ_BYTES];
    ssize_t size = stream_read(redis->stream, bytes, sizeof bytes);
    if (size == STREAM_ENDED) {
        take_end(redis);
    }
    if (size <= 0)
        return;
    redisReaderFeed(redis->reader, bytes, (size_t)size);
    redis->silent_s = 0;
    redis->reply_bytes += (size_t)size;
    while (redis->reader) {
        void *reply = NULL;
        if (redisReaderGetReply(redis->reader, &reply) != REDIS_OK)
            fail(redis, "does not answer as Redis does", "is that the right port?");
        else if (!reply && redis->reply_bytes > redis->max_reply_bytes)
            fail(redis, "sent more than the queue ever holds", "");
        if (!reply)
            return;
        redis->reply_bytes = 0;
        take_reply(redis, reply);
        freeReplyObject(reply);
    }
}

static void write_queued(void *context) {
    Redis *redis = context;
    while (redis->stream && evbuffer_get_length(redis->output) > 0) {
        size_t size = MIN(evbuffer_get_length(redis->output), WRITE_BYTES);
        size_t taken =
            stream_write(redis->stream, evbuffer_pullup(redis->output, (ssize_t)size), size);
        evbuffer_drain(redis->output, taken);
        if (taken < size)
            return;
    }
}

static void on_flush(evutil_socket_t unused G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *redis) {
    write_queued(redis);
}

// Counts its own ticks and not the clock, so that a pause of ours is not blamed on Redis.
static void on_watchdog(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                        void *context) {
    Redis *redis = context;
    redis->away_s += redis->state != REDIS_READY;
    if (!redis->stream)
        return;
    size_t unsent = evbuffer_get_length(redis->output);
    bool stuck = redis->awaited.length > 0 && unsent >= redis->unsent_bytes;
    redis->unsent_bytes = unsent;
    redis->silent_s = stuck ? redis->silent_s + 1 : 0;
    if (redis->silent_s >= REDIS_SILENCE_S)
        lose(redis, "it does not answer");
}

static void write_command(Redis *redis, Awaited awaited, char *command, int size) {
    g_assert(size > 0);
    evbuffer_add(redis->output, command, (size_t)size);
    event_active(redis->flush, 0, 0); // one write for all the commands of a pass
    redisFreeCommand(command);
    g_queue_push_tail(&redis->awaited, g_memdup2(&awaited, sizeof awaited));
}

static void write_words(Redis *redis, const char **words) {
    char *command = NULL;
    int size =
        (int)redisFormatCommandArgv(&command, (int)g_strv_length((char **)words), words, NULL);
    write_command(redis, (Awaited){0}, command, size);
}

// An older one would seem to work until a game was played, and then report a bad stream ID.
static void check_version(void *context, const redisReply *reply) {
    const redisReply *key, *value;
    for (size_t at = 0; (key = redis_string(redis_element(reply, at))); at += 2) {
        if (!g_str_equal(key->str, "version") ||
            !(value = redis_string(redis_element(reply, at + 1))) ||
            strverscmp(value->str, OLDEST_REDIS) >= 0)
            continue;
        g_autofree char *detail = g_strdup_printf(
            "it is version %s, and the queue takes " OLDEST_REDIS " or later.", value->str);
        fail(context, "is too old", detail);
        return;
    }
}

static void log_in(Redis *redis) {
    const RedisUrl *url = redis->url;
    if (url->user && url->password)
        write_words(redis, (const char *[]){"AUTH", url->user, url->password, NULL});
    else if (url->password)
        write_words(redis, (const char *[]){"AUTH", url->password, NULL});
    char *hello = NULL;
    int size = redisFormatCommand(&hello, "HELLO 2");
    write_command(redis, (Awaited){.replied = check_version, .context = redis}, hello, size);
    g_autofree char *database = g_strdup_printf("%d", url->database);
    write_words(redis, (const char *[]){"SELECT", database, NULL});
}

static void on_retry(evutil_socket_t unused G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                     void *context) {
    Redis *redis = context;
    static const StreamHandlers stream_handlers = {on_readable, write_queued};
    if (!(redis->addresses = address_resolve(redis->url->place, redis->url->port, NULL))) {
        lose(redis, "no host of that name was found");
        return;
    }
    StreamTarget target = {.addresses = redis->addresses,
                           .encryption = redis->url->tls ? ENCRYPT_ALWAYS : ENCRYPT_NEVER,
                           .trust = redis->trust};
    redis->stream = stream_connect(redis->loop, &target, &stream_handlers, redis);
    redis->reader = redisReaderCreate();
    redis->state = REDIS_LOGGING_IN;
    log_in(redis);
}

Redis *redis_open(struct event_base *loop, const RedisUrl *url, size_t max_reply_bytes,
                  const RedisHandlers *handlers, void *context) {
    Redis *redis = g_new(Redis, 1);
    *redis = (Redis){.loop = loop,
                     .url = url,
                     .trust = server_trust_new(url->host, url->port, NULL),
                     .handlers = handlers,
                     .context = context,
                     .max_reply_bytes = max_reply_bytes,
                     .output = evbuffer_new(),
                     .flush = event_new(loop, -1, 0, on_flush, redis),
                     .retry = evtimer_new(loop, on_retry, redis),
                     .watchdog = event_new(loop, -1, EV_PERSIST, on_watchdog, redis)};
    clock_arm(redis->retry, 0);
    clock_arm(redis->watchdog, 1000);
    return redis;
}

// Redis drops the commands that wait behind a blocking read if we hang up first.
static void take_leave(Redis *redis) {
    write_words(redis, (const char *[]){"QUIT", NULL});
    stream_finish(redis->stream, evbuffer_pullup(redis->output, -1),
                  evbuffer_get_length(redis->output), REDIS_LEAVE_MS);
}

void redis_free(Redis *redis) {
    if (redis->state == REDIS_READY)
        take_leave(redis);
    disconnect(redis, REDIS_FAILED);
    evbuffer_free(redis->output);
    event_free(redis->flush);
    event_free(redis->retry);
    event_free(redis->watchdog);
    server_trust_free(redis->trust);
    g_free(redis);
}

bool redis_is_ready(const Redis *redis) {
    return redis->state == REDIS_READY;
}

void redis_send(Redis *redis, RedisReplied replied, void *context, const char *format, ...) {
    if (!redis_is_ready(redis))
        return;
    va_list arguments;
    va_start(arguments, format);
    char *command = NULL;
    int size = redisvFormatCommand(&command, format, arguments);
    va_end(arguments);
    write_command(redis, (Awaited){replied, context}, command, size);
}

void redis_send_words(Redis *redis, char *const *words) {
    if (redis_is_ready(redis))
        write_words(redis, (const char **)words);
}

void redis_forget(Redis *redis, const void *context) {
    for (GList *link = redis->awaited.head; link; link = link->next) {
        Awaited *awaited = link->data;
        if (awaited->context == context)
            awaited->replied = NULL;
    }
}

const redisReply *redis_element(const redisReply *reply, size_t index) {
    bool has_it = reply && reply->type == REDIS_REPLY_ARRAY && index < reply->elements;
    return has_it ? reply->element[index] : NULL;
}

const redisReply *redis_string(const redisReply *reply) {
    return reply && reply->type == REDIS_REPLY_STRING ? reply : NULL;
}
