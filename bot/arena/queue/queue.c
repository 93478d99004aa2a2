#include "bot/arena/queue/queue.h"

#include "bot/arena/queue/entrant_list.h"
#include "bot/arena/queue/job_message.h"
#include "bot/arena/queue/keyspace.h"
#include "bot/arena/queue/limits.h"
#include "bot/arena/queue/queue_message.h"
#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/base/text.h"

// Keeps a keyspace's data alive, and the workers' attention on it unless a newer one has that.
// Keys: KEYSPACE_KEY, entrants, jobs, results. Arguments: the keyspace's text, the number of its
// entrants, the two lifetimes, and whether to take the workers from another keyspace.
static const char BEAT_SCRIPT[] =
    "if redis.call('LLEN', KEYS[2]) ~= tonumber(ARGV[2]) or"
    "   redis.call('EXISTS', KEYS[3], KEYS[4]) ~= 2 or"
    "   #redis.call('XINFO', 'GROUPS', KEYS[3]) == 0 then return 0 end "
    "for key = 2, 4 do redis.call('EXPIRE', KEYS[key], ARGV[3]) end "
    "local served = redis.call('GET', KEYS[1]) "
    "if served and served ~= ARGV[1] and ARGV[5] == '0' then return 1 end "
    "redis.call('SET', KEYS[1], ARGV[1], 'EX', ARGV[4]) "
    "return 2";
enum {
    BEAT_DATA_LOST,
    BEAT_WAITING,
    BEAT_SERVED,
};

// Keys as above; the argument is the keyspace's text.
static const char CLOSE_SCRIPT[] =
    "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end "
    "redis.call('UNLINK', KEYS[2], KEYS[3], KEYS[4])";

// A job that is out. It stays in its stream until a result for it has passed, so a worker that
// dies, stalls or lies only delays it.
typedef struct {
    Job job;
    GBytes *message;
    int rejections;
} PublishedJob;

typedef struct {
    Runner runner;
    RedisUrl *url;
    Redis *redis;
    struct event *beat;
    Scratch *scratch;
    bool sandboxed;

    EntrantList *entrants;
    GTree *published; // by ticket
    size_t last_ticket, published_bytes;

    Keyspace keyspace;
    int quiet_beats;
    bool beating, waiting_for_turn, failed;
    bool must_reopen; // at the next beat, to be rid of dropped entrants
} Queue;

static void published_free(void *pointer) {
    PublishedJob *published = pointer;
    g_bytes_unref(published->message);
    g_free(published);
}

static int compare_tickets(const void *left, const void *right, void *unused G_GNUC_UNUSED) {
    return (left > right) - (left < right);
}

static void on_failed(void *context, const GError *error) {
    Queue *queue = context;
    queue->failed = true;
    redis_forget(queue->redis, queue);
    queue->runner.handlers->failed(queue->runner.context, error);
}

static void reject(Queue *queue, PublishedJob *published, const char *worker, const char *why) {
    g_autofree char *name = text_plain(worker, MAX_DETAIL_CHARACTERS);
    g_printerr("Rejected a result from worker %s. %s\n", name, why);
    if (++published->rejections < MAX_REJECTIONS)
        return;
    g_autoptr(GError) error = NULL;
    error_failure(&error,
                  "One game came back wrong %d times, last from worker %s. Stop that worker; the "
                  "same command goes on from here.",
                  MAX_REJECTIONS, name);
    on_failed(queue, error);
}

static void finish(Queue *queue, const Parlor__QueueResult *message, const PublishedJob *published,
                   const Record *record) {
    redis_send(queue->redis, NULL, NULL, "XACK %s " WORKERS_GROUP " %llu-0", queue->keyspace.jobs,
               (unsigned long long)message->ticket);
    redis_send(queue->redis, NULL, NULL, "XDEL %s %llu-0", queue->keyspace.jobs,
               (unsigned long long)message->ticket);
    Job job = published->job;
    queue->published_bytes -= g_bytes_get_size(published->message);
    g_tree_remove(queue->published, GSIZE_TO_POINTER(message->ticket));
    queue->quiet_beats = 0;

    JobResult result = {.outcomes = record->outcomes, .record = record};
    for (int seat = 0; seat < job.seat_count; seat++) {
        g_autofree char *log = text_plain_lines(message->logs[seat]);
        result.logs[seat] = *log ? scratch_copy_text(queue->scratch, log) : NULL;
    }
    queue->runner.handlers->finished(queue->runner.context, &job, &result);
}

static void take_result(Queue *queue, const redisReply *entry) {
    scratch_reset(queue->scratch);
    const Parlor__QueueResult *message =
        queue_message_unpack(queue_message_body(entry), &parlor__queue_result__descriptor,
                             MAX_QUEUE_RESULT_BYTES, queue->scratch);
    if (!message) {
        g_printerr("Rejected a result that cannot be read.\n");
        return;
    }
    PublishedJob *published = g_tree_lookup(queue->published, GSIZE_TO_POINTER(message->ticket));
    if (!published)
        return; // it was played twice, and has been counted
    g_autoptr(GError) error = NULL;
    g_autoptr(Record) record = job_message_verify_result(message, &published->job, &error);
    if (record)
        finish(queue, message, published, record);
    else
        reject(queue, published, message->worker, error->message);
}

// Results are deleted as they are taken, so each read is from the start.
static void on_results(void *context, const redisReply *reply) {
    Queue *queue = context;
    const redisReply *entry;
    for (size_t index = 0; (entry = redis_element(queue_message_entries(reply), index)); index++) {
        if (queue_message_id(entry))
            redis_send(queue->redis, NULL, NULL, "XDEL %s %s", queue->keyspace.results,
                       queue_message_id(entry)->str);
        take_result(queue, entry);
        if (queue->failed)
            return;
    }
    redis_send(queue->redis, on_results, queue, "XREAD COUNT %d BLOCK %d STREAMS %s 0",
               MAX_RESULTS_PER_READ, BLOCK_MS, queue->keyspace.results);
}

// A lost stream must stay lost until the next beat sees that: made anew, it would have no group.
static gboolean publish_job(void *ticket, void *published, void *context) {
    Queue *queue = context;
    redis_send(queue->redis, NULL, NULL, "XADD %s NOMKSTREAM %llu-0 job %b", queue->keyspace.jobs,
               (unsigned long long)GPOINTER_TO_SIZE(ticket),
               BYTES_ARGUMENT(((PublishedJob *)published)->message));
    return FALSE;
}

static void publish_entrant(Queue *queue, uint32_t place) {
    GBytes *message = entrant_list_message(queue->entrants, place);
    redis_send(queue->redis, NULL, NULL, "RPUSH %s %b", queue->keyspace.entrants,
               BYTES_ARGUMENT(message));
    redis_send(queue->redis, NULL, NULL, "EXPIRE %s %d", queue->keyspace.entrants, DATA_LIFE_S);
}

static gboolean pack_job(void *ticket G_GNUC_UNUSED, void *value, void *context) {
    Queue *queue = context;
    PublishedJob *published = value;
    uint32_t places[MAX_SEATS];
    for (int seat = 0; seat < published->job.seat_count; seat++)
        places[seat] = entrant_list_place(queue->entrants, published->job.bots[seat]);
    g_bytes_unref(published->message);
    published->message = job_message_pack(&published->job, places);
    queue->published_bytes += g_bytes_get_size(published->message);
    return FALSE;
}

static gboolean collect_bots(void *ticket G_GNUC_UNUSED, void *published, void *bots) {
    const Job *job = &((PublishedJob *)published)->job;
    for (int seat = 0; seat < job->seat_count; seat++)
        g_hash_table_add(bots, (Bot *)job->bots[seat]);
    return FALSE;
}

static void compact_entrants(Queue *queue) {
    g_autoptr(GHashTable) in_use = g_hash_table_new(NULL, NULL);
    g_tree_foreach(queue->published, collect_bots, in_use);
    entrant_list_compact(queue->entrants, in_use);
    queue->published_bytes = 0;
    g_tree_foreach(queue->published, pack_job, queue);
}

static void close_keyspace(Queue *queue) {
    const Keyspace *keyspace = &queue->keyspace;
    if (*keyspace->text)
        redis_send(queue->redis, NULL, NULL, "EVAL %s 4 " KEYSPACE_KEY " %s %s %s %s", CLOSE_SCRIPT,
                   keyspace->entrants, keyspace->jobs, keyspace->results, keyspace->text);
}

static void on_beat_answered(void *context, const redisReply *reply);

static void send_beat(Queue *queue, bool take_workers) {
    const Keyspace *keyspace = &queue->keyspace;
    queue->beating = true;
    redis_send(queue->redis, on_beat_answered, queue,
               "EVAL %s 4 " KEYSPACE_KEY " %s %s %s %s %u %d %d %d", BEAT_SCRIPT,
               keyspace->entrants, keyspace->jobs, keyspace->results, keyspace->text,
               entrant_list_length(queue->entrants), DATA_LIFE_S, KEYSPACE_LIFE_S, take_workers);
}

static void open_keyspace(Queue *queue) {
    Redis *redis = queue->redis;
    Keyspace *keyspace = &queue->keyspace;
    bool is_first = !*keyspace->text;
    redis_forget(redis, queue);
    close_keyspace(queue);
    *keyspace = keyspace_new(queue->url->lease_s, queue->sandboxed);
    compact_entrants(queue);
    for (uint32_t place = 0; place < entrant_list_length(queue->entrants); place++)
        publish_entrant(queue, place);
    redis_send(redis, NULL, NULL, "XGROUP CREATE %s " WORKERS_GROUP " 0 MKSTREAM", keyspace->jobs);
    redis_send(redis, NULL, NULL, "XADD %s MAXLEN 0 * makes the-stream", keyspace->results);
    send_beat(queue, is_first);
    g_tree_foreach(queue->published, publish_job, queue);
    on_results(queue, NULL);
    if (queue->must_reopen) {
        queue->must_reopen = false;
        queue->runner.handlers->room(queue->runner.context);
    }
}

static void on_beat_answered(void *context, const redisReply *reply) {
    Queue *queue = context;
    queue->beating = false;
    if (reply->integer == BEAT_DATA_LOST) {
        g_printerr("Redis has lost the games; publishing them again.\n");
        open_keyspace(queue);
        return;
    }
    if (reply->integer == BEAT_WAITING && !queue->waiting_for_turn)
        g_printerr("A newer competition has the workers; this one goes on after it.\n");
    queue->waiting_for_turn = reply->integer == BEAT_WAITING;
}

static void on_beat(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                    void *context) {
    Queue *queue = context;
    if (queue->failed || queue->beating || !redis_is_ready(queue->redis))
        return;
    if (queue->must_reopen) {
        open_keyspace(queue);
        return;
    }
    send_beat(queue, false);
    if (++queue->quiet_beats == QUIET_S * 1000 / BEAT_MS && !queue->waiting_for_turn)
        g_printerr("No game has come back for %d s. Is a worker running?\n", QUIET_S);
}

static void on_ready(void *context) {
    Queue *queue = context;
    g_printerr("The games are queued at %s, for `parlor-arena worker` to play.\n",
               queue->url->place);
    open_keyspace(queue);
}

static bool add_bot(Runner *runner, Bot *bot, GError **error) {
    Queue *queue = (Queue *)runner;
    if (!entrant_list_add(queue->entrants, bot, error))
        return false;
    queue->must_reopen |= entrant_list_needs_compacting(queue->entrants);
    if (!queue->must_reopen && redis_is_ready(queue->redis))
        publish_entrant(queue, entrant_list_place(queue->entrants, bot));
    return true;
}

static void drop_bot(Runner *runner, const Bot *bot) {
    entrant_list_drop(((Queue *)runner)->entrants, bot);
}

static bool has_room(const Runner *runner, const Job *job G_GNUC_UNUSED) {
    const Queue *queue = (const Queue *)runner;
    return !queue->must_reopen && g_tree_nnodes(queue->published) < MAX_JOBS_OUT &&
           queue->published_bytes < MAX_JOB_BYTES_OUT;
}

static void submit(Runner *runner, const Job *job) {
    Queue *queue = (Queue *)runner;
    PublishedJob *published = g_new(PublishedJob, 1);
    *published = (PublishedJob){.job = *job};
    pack_job(NULL, published, queue);
    void *ticket = GSIZE_TO_POINTER(++queue->last_ticket);
    g_tree_insert(queue->published, ticket, published);
    publish_job(ticket, published, queue);
}

static void queue_free(Runner *runner) {
    Queue *queue = (Queue *)runner;
    close_keyspace(queue);
    redis_free(queue->redis);
    redis_url_free(queue->url);
    event_free(queue->beat);
    scratch_free(queue->scratch);
    entrant_list_free(queue->entrants);
    g_tree_unref(queue->published);
    g_free(queue);
}

Runner *queue_new(struct event_base *loop, const char *url_text, bool no_tls, bool sandboxed,
                  GError **error) {
    static const RedisHandlers handlers = {.ready = on_ready, .failed = on_failed};
    RedisUrl *url = redis_url_parse(url_text, no_tls, error);
    if (!url)
        return NULL;
    Queue *queue = g_new(Queue, 1);
    size_t max_reply_bytes = (size_t)MAX_RESULTS_PER_READ * MAX_QUEUE_RESULT_BYTES;
    *queue = (Queue){.runner = {.add_bot = add_bot,
                                .drop_bot = drop_bot,
                                .has_room = has_room,
                                .submit = submit,
                                .free = queue_free},
                     .url = url,
                     .redis = redis_open(loop, url, max_reply_bytes, &handlers, queue),
                     .beat = event_new(loop, -1, EV_PERSIST, on_beat, queue),
                     .scratch = scratch_new(),
                     .sandboxed = sandboxed,
                     .entrants = entrant_list_new(),
                     .published = g_tree_new_full(compare_tickets, NULL, NULL, published_free)};
    clock_arm(queue->beat, BEAT_MS);
    return &queue->runner;
}
