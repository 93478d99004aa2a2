#include "bot/arena/queue/job_consumer.h"

#include "bot/arena/queue/entrant_message.h"
#include "bot/arena/queue/job_message.h"
#include "bot/arena/queue/limits.h"
#include "bot/arena/runner/limits.h"
#include "bot/sandbox/workspace.h"
#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/base/message.h"

#define STREAM_START "0-0"
enum {
    STREAM_ID_BYTES = 48
};

struct JobConsumer {
    JobConsumerOptions options;
    Keyspace keyspace;
    Scratch *scratch;
    char *folder;
    GPtrArray *bots;
    size_t entrant_bytes;
    Runner *runner;
    GHashTable *held;  // each OwnedJob by its ticket
    GQueue waiting;    // those of them that the runner had no room for yet
    GHashTable *early; // each QueueJob, by its ticket, that names an entrant not fetched yet
    size_t played;
    int64_t last_beat_ms;
    char lapsed_cursor[STREAM_ID_BYTES]; // where the search for lapsed jobs goes on
    bool has_entrants, reading, may_find_lapsed, failed;
};

static void fail(void *context, const GError *error) {
    JobConsumer *consumer = context;
    consumer->failed = true;
    consumer->options.failed(consumer->options.context, error);
}

static void fail_over(JobConsumer *consumer, const char *what, const GError *cause) {
    g_autoptr(GError) error = NULL;
    error_failure(&error, "Cannot use %s from Redis. %s", what,
                  cause ? cause->message : "It is malformed or too large.");
    fail(consumer, error);
}

static bool has_stood_still(const JobConsumer *consumer) {
    return clock_now_ms() - consumer->last_beat_ms > consumer->keyspace.lease_s * 1000;
}

static void go_on(void *context);

static bool has_entrants_of(const JobConsumer *consumer, const Parlor__QueueJob *message) {
    for (size_t seat = 0; seat < message->n_seats; seat++)
        if (message->seats[seat]->entrant >= consumer->bots->len)
            return false;
    return true;
}

static void hold_job(JobConsumer *consumer, uint64_t ticket, const Parlor__QueueJob *message) {
    g_autoptr(GError) error = NULL;
    OwnedJob *job = message ? job_message_open(message, ticket, consumer->bots, &error) : NULL;
    if (!job) {
        fail_over(consumer, "a game", error);
        return;
    }
    g_hash_table_insert(consumer->held, GSIZE_TO_POINTER(ticket), job);
    g_queue_push_tail(&consumer->waiting, job);
}

static void take_job(JobConsumer *consumer, const redisReply *entry) {
    const redisReply *id = queue_message_id(entry);
    uint64_t ticket = id ? g_ascii_strtoull(id->str, NULL, 10) : 0;
    if (!queue_message_body(entry) ||
        g_hash_table_contains(consumer->held, GSIZE_TO_POINTER(ticket)))
        return;
    scratch_reset(consumer->scratch);
    const Parlor__QueueJob *message =
        queue_message_unpack(queue_message_body(entry), &parlor__queue_job__descriptor,
                             MAX_QUEUE_JOB_BYTES, consumer->scratch);
    if (message && !has_entrants_of(consumer, message))
        g_hash_table_insert(consumer->early, GSIZE_TO_POINTER(ticket), message_copy(message));
    else
        hold_job(consumer, ticket, message);
}

static gboolean hold_early_job(void *ticket, void *message, void *context) {
    JobConsumer *consumer = context;
    if (!consumer->failed)
        hold_job(consumer, GPOINTER_TO_SIZE(ticket), message);
    return TRUE;
}

static void early_job_free(void *message) {
    parlor__queue_job__free_unpacked(message, NULL);
}

static void on_entrant(void *context, const redisReply *reply);

static void fetch_entrant(JobConsumer *consumer) {
    consumer->has_entrants = false;
    redis_send(consumer->options.redis, on_entrant, consumer, "LINDEX %s %u",
               consumer->keyspace.entrants, consumer->bots->len);
}

static void take_jobs(JobConsumer *consumer, const redisReply *entries) {
    consumer->reading = false;
    const redisReply *entry;
    for (size_t index = 0; !consumer->failed && (entry = redis_element(entries, index)); index++)
        take_job(consumer, entry);
    if (g_hash_table_size(consumer->early) > 0)
        fetch_entrant(consumer);
    go_on(consumer);
}

// On an error the keyspace's stream is gone. We read no more, and the next beat ends the consumer.
static void on_new_jobs(void *context, const redisReply *reply) {
    if (reply->type != REDIS_REPLY_ERROR)
        take_jobs(context, queue_message_entries(reply));
}

// Each answer covers only a few of the jobs that are out, and an empty one need not be the last.
static void on_lapsed_jobs(void *context, const redisReply *reply) {
    JobConsumer *consumer = context;
    const redisReply *entries = redis_element(reply, 1);
    const redisReply *cursor = redis_string(redis_element(reply, 0));
    g_strlcpy(consumer->lapsed_cursor, cursor ? cursor->str : STREAM_START, STREAM_ID_BYTES);
    consumer->may_find_lapsed = !g_str_equal(consumer->lapsed_cursor, STREAM_START);
    take_jobs(consumer, entries);
}

// Short games are fetched many at a time, but long ones singly, so that no worker hoards them.
static void read_jobs(JobConsumer *consumer) {
    const JobConsumerOptions *options = &consumer->options;
    int count = CLAMP((int)g_hash_table_size(consumer->held) / 2, 1, MAX_JOBS_PER_READ);
    consumer->reading = true;
    if (consumer->may_find_lapsed)
        redis_send(options->redis, on_lapsed_jobs, consumer,
                   "XAUTOCLAIM %s " WORKERS_GROUP " %s %d %s COUNT %d", consumer->keyspace.jobs,
                   options->worker, consumer->keyspace.lease_s * 1000, consumer->lapsed_cursor,
                   count);
    else
        redis_send(options->redis, on_new_jobs, consumer,
                   "XREADGROUP GROUP " WORKERS_GROUP " %s COUNT %d BLOCK %d STREAMS %s >",
                   options->worker, count, BLOCK_MS, consumer->keyspace.jobs);
}

static void go_on(void *context) {
    JobConsumer *consumer = context;
    if (consumer->failed || !consumer->has_entrants)
        return;
    const OwnedJob *next;
    while ((next = g_queue_peek_head(&consumer->waiting)) &&
           consumer->runner->has_room(consumer->runner, &next->job)) {
        g_queue_pop_head(&consumer->waiting);
        consumer->runner->submit(consumer->runner, &next->job);
    }
    if (!next && !consumer->reading)
        read_jobs(consumer);
}

static void on_finished(void *context, const Job *job, const JobResult *result) {
    JobConsumer *consumer = context;
    if (has_stood_still(consumer))
        return;
    g_autoptr(GBytes) message = job_message_pack_result(job, result, consumer->options.worker);
    redis_send(consumer->options.redis, NULL, NULL, "XADD %s NOMKSTREAM * result %b",
               consumer->keyspace.results, BYTES_ARGUMENT(message));
    consumer->played++;
    g_hash_table_remove(consumer->held, GSIZE_TO_POINTER(job->number));
    go_on(consumer);
}

static bool take_entrant(JobConsumer *consumer, const redisReply *reply) {
    scratch_reset(consumer->scratch);
    const Parlor__QueueEntrant *message = queue_message_unpack(
        reply, &parlor__queue_entrant__descriptor, MAX_QUEUE_ENTRANT_BYTES, consumer->scratch);
    consumer->entrant_bytes += reply->len;
    bool fits =
        consumer->bots->len < MAX_ENTRANTS && consumer->entrant_bytes <= MAX_ALL_ENTRANTS_BYTES;
    g_autofree char *folder = g_strdup_printf("%s/%u", consumer->folder, consumer->bots->len);
    g_autoptr(GError) error = NULL;
    Bot *bot = message && fits ? entrant_message_open(message, folder, &error) : NULL;
    if (!bot) {
        fail_over(consumer, "an entrant", error);
        return false;
    }
    g_ptr_array_add(consumer->bots, bot);
    if (!consumer->runner->add_bot(consumer->runner, bot, &error))
        fail(consumer, error);
    return !error;
}

static void on_entrant(void *context, const redisReply *reply) {
    JobConsumer *consumer = context;
    if (reply->type == REDIS_REPLY_NIL) {
        consumer->has_entrants = true;
        g_hash_table_foreach_remove(consumer->early, hold_early_job, consumer);
        go_on(consumer);
    } else if (take_entrant(consumer, reply)) {
        fetch_entrant(consumer);
    }
}

// Tells Redis for how long we have neglected the jobs that we hold.
static void set_idle_time(JobConsumer *consumer, int idle_ms) {
    if (g_hash_table_size(consumer->held) == 0)
        return;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "XCLAIM", consumer->keyspace.jobs, WORKERS_GROUP,
                            consumer->options.worker, "0", NULL);
    g_autoptr(GList) tickets = g_hash_table_get_keys(consumer->held);
    for (GList *ticket = tickets; ticket; ticket = ticket->next) {
        g_autofree char *id = g_strdup_printf("%zu-0", GPOINTER_TO_SIZE(ticket->data));
        g_strv_builder_add(words, id);
    }
    g_autofree char *idle = g_strdup_printf("%d", idle_ms);
    g_strv_builder_add_many(words, "IDLE", idle, "JUSTID", NULL);
    g_auto(GStrv) command = g_strv_builder_end(words);
    redis_send_words(consumer->options.redis, command);
}

bool job_consumer_beat(JobConsumer *consumer) {
    if (has_stood_still(consumer))
        return false;
    consumer->last_beat_ms = clock_now_ms();
    consumer->may_find_lapsed = true;
    set_idle_time(consumer, 0);
    return true;
}

JobConsumer *job_consumer_start(const JobConsumerOptions *options, const Keyspace *keyspace,
                                GError **error) {
    static const RunnerHandlers handlers = {.finished = on_finished, .room = go_on, .failed = fail};
    JobConsumer *consumer = g_new(JobConsumer, 1);
    *consumer = (JobConsumer){
        .options = *options,
        .keyspace = *keyspace,
        .scratch = scratch_new(),
        .bots = g_ptr_array_new_with_free_func((GDestroyNotify)bot_free),
        .held = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)owned_job_free),
        .early = g_hash_table_new_full(NULL, NULL, NULL, early_job_free),
        .lapsed_cursor = STREAM_START,
        .last_beat_ms = clock_now_ms()};
    if (!(consumer->folder = workspace_claim(error)) ||
        !(consumer->runner = local_runner_new(options->loop, &options->runner, error))) {
        job_consumer_free(consumer);
        return NULL;
    }
    consumer->runner->handlers = &handlers;
    consumer->runner->context = consumer;
    fetch_entrant(consumer);
    return consumer;
}

void job_consumer_free(JobConsumer *consumer) {
    redis_forget(consumer->options.redis, consumer);
    if (!has_stood_still(consumer))
        set_idle_time(consumer, consumer->keyspace.lease_s * 1000);
    runner_free(consumer->runner);
    g_queue_clear(&consumer->waiting);
    g_hash_table_unref(consumer->held);
    g_hash_table_unref(consumer->early);
    g_ptr_array_unref(consumer->bots);
    workspace_release(consumer->folder);
    scratch_free(consumer->scratch);
    g_free(consumer);
}

const Keyspace *job_consumer_keyspace(const JobConsumer *consumer) {
    return &consumer->keyspace;
}

size_t job_consumer_games_played(const JobConsumer *consumer) {
    return consumer->played;
}
