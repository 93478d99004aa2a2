#include "bot/arena/queue/shift.h"

#include "bot/arena/limits.h"
#include "bot/arena/queue/job_message.h"
#include "bot/arena/queue/limits.h"
#include "bot/arena/queue/parcel.h"
#include "bot/sandbox/workspace.h"
#include "common/base/clock.h"
#include "common/base/error.h"

struct Shift {
    ShiftOptions options;
    Session session;
    Scratch *scratch;
    char *folder;
    GPtrArray *bots;
    size_t entrant_bytes;
    Runner *pool;
    GHashTable *held; // each OwnedJob by its ticket
    GQueue waiting;   // those of them that the pool had no room for yet
    size_t played;
    int64_t last_beat_ms;
    bool has_entrants, reading, may_find_lapsed, failed;
};

static void fail(void *context, const GError *error) {
    Shift *shift = context;
    shift->failed = true;
    shift->options.failed(shift->options.context, error);
}

static void fail_over(Shift *shift, const char *what, const GError *cause) {
    g_autoptr(GError) error = NULL;
    error_failure(&error, "Cannot use %s from Redis. %s", what,
                  cause ? cause->message : "It is malformed or too large.");
    fail(shift, error);
}

static bool has_stood_still(const Shift *shift) {
    return clock_now_ms() - shift->last_beat_ms > shift->session.lease_s * 1000;
}

static void go_on(void *context);

static void take_job(Shift *shift, const redisReply *entry) {
    const redisReply *id = session_entry_id(entry);
    uint64_t ticket = id ? g_ascii_strtoull(id->str, NULL, 10) : 0;
    if (!session_entry_message(entry) ||
        g_hash_table_contains(shift->held, GSIZE_TO_POINTER(ticket)))
        return;
    scratch_reset(shift->scratch);
    const Parlor__QueueJob *message =
        session_unpack(session_entry_message(entry), &parlor__queue_job__descriptor,
                       MAX_QUEUE_JOB_BYTES, shift->scratch);
    g_autoptr(GError) error = NULL;
    OwnedJob *job = message ? job_message_open(message, ticket, shift->bots, &error) : NULL;
    if (!job) {
        fail_over(shift, "a game", error);
        return;
    }
    g_hash_table_insert(shift->held, GSIZE_TO_POINTER(ticket), job);
    g_queue_push_tail(&shift->waiting, job);
}

static void take_jobs(Shift *shift, const redisReply *entries) {
    shift->reading = false;
    const redisReply *entry;
    for (size_t index = 0; !shift->failed && (entry = redis_element(entries, index)); index++)
        take_job(shift, entry);
    go_on(shift);
}

// On an error the session's stream is gone. We read no more, and the next beat ends the shift.
static void on_new_jobs(void *context, const redisReply *reply) {
    if (reply->type != REDIS_REPLY_ERROR)
        take_jobs(context, session_entries(reply));
}

static void on_lapsed_jobs(void *context, const redisReply *reply) {
    Shift *shift = context;
    const redisReply *entries = redis_element(reply, 1);
    shift->may_find_lapsed = redis_element(entries, 0) != NULL;
    take_jobs(shift, entries);
}

// Short games are fetched many at a time, but long ones singly, so that no worker hoards them.
static void read_jobs(Shift *shift) {
    const ShiftOptions *options = &shift->options;
    int count = CLAMP((int)g_hash_table_size(shift->held) / 2, 1, MAX_JOBS_PER_READ);
    shift->reading = true;
    if (shift->may_find_lapsed)
        redis_send(options->redis, on_lapsed_jobs, shift,
                   "XAUTOCLAIM %s " WORKERS_GROUP " %s %d 0 COUNT %d", shift->session.jobs,
                   options->worker, shift->session.lease_s * 1000, count);
    else
        redis_send(options->redis, on_new_jobs, shift,
                   "XREADGROUP GROUP " WORKERS_GROUP " %s COUNT %d BLOCK %d STREAMS %s >",
                   options->worker, count, BLOCK_MS, shift->session.jobs);
}

static void go_on(void *context) {
    Shift *shift = context;
    if (shift->failed || !shift->has_entrants)
        return;
    const OwnedJob *next;
    while ((next = g_queue_peek_head(&shift->waiting)) &&
           shift->pool->has_room(shift->pool, &next->job)) {
        g_queue_pop_head(&shift->waiting);
        shift->pool->submit(shift->pool, &next->job);
    }
    if (!next && !shift->reading)
        read_jobs(shift);
}

static void on_finished(void *context, const Job *job, const JobResult *result) {
    Shift *shift = context;
    if (has_stood_still(shift))
        return;
    g_autoptr(GBytes) message = job_message_pack_result(job, result, shift->options.worker);
    redis_send(shift->options.redis, NULL, NULL, "XADD %s NOMKSTREAM * result %b",
               shift->session.results, BYTES_ARGUMENT(message));
    shift->played++;
    g_hash_table_remove(shift->held, GSIZE_TO_POINTER(job->number));
    go_on(shift);
}

static bool take_entrant(Shift *shift, const redisReply *reply) {
    scratch_reset(shift->scratch);
    const Parlor__QueueEntrant *parcel = session_unpack(reply, &parlor__queue_entrant__descriptor,
                                                        MAX_QUEUE_ENTRANT_BYTES, shift->scratch);
    shift->entrant_bytes += reply->len;
    bool fits = shift->bots->len < MAX_ENTRANTS && shift->entrant_bytes <= MAX_ALL_ENTRANTS_BYTES;
    g_autofree char *folder = g_strdup_printf("%s/%u", shift->folder, shift->bots->len);
    g_autoptr(GError) error = NULL;
    Bot *bot = parcel && fits ? parcel_open(parcel, folder, &error) : NULL;
    if (!bot) {
        fail_over(shift, "an entrant", error);
        return false;
    }
    g_ptr_array_add(shift->bots, bot);
    if (!shift->pool->prepare(shift->pool, bot, &error))
        fail(shift, error);
    shift->last_beat_ms = clock_now_ms(); // compiling may take longer than a lease
    return !error;
}

static void on_entrant(void *context, const redisReply *reply) {
    Shift *shift = context;
    if (reply->type == REDIS_REPLY_NIL) {
        shift->has_entrants = true;
        go_on(shift);
    } else if (take_entrant(shift, reply)) {
        redis_send(shift->options.redis, on_entrant, shift, "LINDEX %s %u", shift->session.entrants,
                   shift->bots->len);
    }
}

// Tells Redis for how long we have neglected the jobs that we hold.
static void set_idle_time(Shift *shift, int idle_ms) {
    if (g_hash_table_size(shift->held) == 0)
        return;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "XCLAIM", shift->session.jobs, WORKERS_GROUP,
                            shift->options.worker, "0", NULL);
    g_autoptr(GList) tickets = g_hash_table_get_keys(shift->held);
    for (GList *ticket = tickets; ticket; ticket = ticket->next) {
        g_autofree char *id = g_strdup_printf("%zu-0", GPOINTER_TO_SIZE(ticket->data));
        g_strv_builder_add(words, id);
    }
    g_autofree char *idle = g_strdup_printf("%d", idle_ms);
    g_strv_builder_add_many(words, "IDLE", idle, "JUSTID", NULL);
    g_auto(GStrv) command = g_strv_builder_end(words);
    redis_send_words(shift->options.redis, command);
}

bool shift_beat(Shift *shift) {
    if (has_stood_still(shift))
        return false;
    shift->last_beat_ms = clock_now_ms();
    shift->may_find_lapsed = true;
    set_idle_time(shift, 0);
    return true;
}

Shift *shift_start(const ShiftOptions *options, const Session *session, GError **error) {
    static const RunnerHandlers handlers = {.finished = on_finished, .room = go_on, .failed = fail};
    Shift *shift = g_new(Shift, 1);
    *shift =
        (Shift){.options = *options,
                .session = *session,
                .scratch = scratch_new(),
                .bots = g_ptr_array_new_with_free_func((GDestroyNotify)bot_free),
                .held = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)owned_job_free),
                .last_beat_ms = clock_now_ms()};
    if (!(shift->folder = workspace_claim(error)) ||
        !(shift->pool = pool_new(options->loop, &options->pool, error))) {
        shift_free(shift);
        return NULL;
    }
    shift->pool->handlers = &handlers;
    shift->pool->context = shift;
    redis_send(options->redis, on_entrant, shift, "LINDEX %s 0", session->entrants);
    return shift;
}

void shift_free(Shift *shift) {
    redis_forget(shift->options.redis, shift);
    if (!has_stood_still(shift))
        set_idle_time(shift, shift->session.lease_s * 1000);
    runner_free(shift->pool);
    g_queue_clear(&shift->waiting);
    g_hash_table_unref(shift->held);
    g_ptr_array_unref(shift->bots);
    workspace_release(shift->folder);
    scratch_free(shift->scratch);
    g_free(shift);
}

const Session *shift_session(const Shift *shift) {
    return &shift->session;
}

size_t shift_games_played(const Shift *shift) {
    return shift->played;
}
