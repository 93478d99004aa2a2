// `parlor-arena worker`: serves whichever competition Redis names, until it is stopped.
#include <string.h>
#include <unistd.h>

#include "bot/arena/commands/commands.h"
#include "bot/arena/queue/job_consumer.h"
#include "bot/arena/queue/limits.h"
#include "bot/arena/runner/limits.h"
#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/base/loop.h"
#include "common/cli/signals.h"
#include "common/tls/tls_arguments.h"

static struct {
    char *queue;
    int jobs;
    bool no_sandbox, no_tls;
} given;

typedef struct {
    JobConsumerOptions options;
    const RedisUrl *url;
    JobConsumer *consumer; // NULL between competitions
    bool asking;
    GError *error;
} Worker;

static void on_failed(void *context, const GError *error) {
    Worker *worker = context;
    if (!worker->error)
        worker->error = g_error_copy(error);
    event_base_loopbreak(worker->options.loop);
}

static void end_consumer(Worker *worker) {
    if (!worker->consumer)
        return;
    g_print("left the competition; games played: %zu\n",
            job_consumer_games_played(worker->consumer));
    g_clear_pointer(&worker->consumer, job_consumer_free);
}

static bool start_consumer(Worker *worker, const char *keyspace_text, GError **error) {
    Keyspace keyspace;
    if (!keyspace_read(&keyspace, keyspace_text, error))
        return false;
    if (keyspace.sandboxed && !worker->options.runner.sandbox)
        return error_failure(error, "This competition is held in the sandbox, so a worker with "
                                    "--no-sandbox cannot serve it.");
    worker->consumer = job_consumer_start(&worker->options, &keyspace, error);
    if (worker->consumer)
        g_print("joined a competition\n");
    return worker->consumer != NULL;
}

static void on_keyspace(void *context, const redisReply *reply) {
    Worker *worker = context;
    worker->asking = false;
    const char *text = redis_string(reply) ? reply->str : "";
    if (worker->consumer && strcmp(text, job_consumer_keyspace(worker->consumer)->text) != 0)
        end_consumer(worker);
    g_autoptr(GError) error = NULL;
    if (!worker->consumer && *text && !start_consumer(worker, text, &error))
        on_failed(worker, error);
}

static void ask_for_keyspace(Worker *worker) {
    if (worker->asking || !redis_is_ready(worker->options.redis))
        return;
    worker->asking = true;
    redis_send(worker->options.redis, on_keyspace, worker, "GET " KEYSPACE_KEY);
}

static void on_beat(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                    void *context) {
    Worker *worker = context;
    if (worker->consumer && !job_consumer_beat(worker->consumer)) {
        g_print("this machine stood still, so its games go to other workers\n");
        end_consumer(worker);
    }
    ask_for_keyspace(worker);
}

static void on_ready(void *context) {
    Worker *worker = context;
    g_print("worker %s is waiting for games from %s\n", worker->options.worker, worker->url->place);
    ask_for_keyspace(worker);
}

static void on_lost(void *context) {
    Worker *worker = context;
    worker->asking = false;
    end_consumer(worker);
}

static void serve(Worker *worker) {
    static const RedisHandlers handlers = {.ready = on_ready, .lost = on_lost, .failed = on_failed};
    g_autoptr(EventLoop) loop = event_base_new();
    worker->options.loop = loop;
    worker->options.redis = redis_open(
        loop, worker->url, MAX_QUEUE_ENTRANT_BYTES + MESSAGE_PARTS_BYTES, &handlers, worker);
    struct event *beat = event_new(loop, -1, EV_PERSIST, on_beat, worker);
    g_autoptr(Signals) signals = signals_stop_loop(loop);
    clock_arm(beat, BEAT_MS);
    event_base_dispatch(loop);
    end_consumer(worker);
    redis_free(worker->options.redis);
    event_free(beat);
}

static bool run_worker(char **arguments G_GNUC_UNUSED, GError **error) {
    if (!given.queue)
        return error_usage(error, "Give --queue rediss://..., the same as for `run`.");
    g_autoptr(RedisUrl) url = redis_url_parse(given.queue, given.no_tls, error);
    g_autoptr(Sandbox) sandbox = NULL;
    if (!url || (!given.no_sandbox && !(sandbox = sandbox_open(error))))
        return false;
    // Machines cloned from one image may share both their name and the process's number.
    g_autofree char *name =
        g_strdup_printf("%s-%d-%04x", g_get_host_name(), getpid(), g_random_int() & 0xffff);
    Worker worker = {
        .options = {.worker = name,
                    .runner = {.jobs = given.jobs ? given.jobs : local_runner_default_jobs(),
                               .sandbox = sandbox},
                    .failed = on_failed,
                    .context = &worker},
        .url = url};
    serve(&worker);
    if (worker.error)
        g_propagate_error(error, worker.error);
    return !worker.error;
}

static const Option options[] = {
    {"queue", OPTION_TEXT, &given.queue, "URL", "Take games from this Redis: rediss://HOST", 0, 0},
    {"jobs", OPTION_NUMBER, &given.jobs, "N",
     "Let this many bots think at once (default: one for each processor)", 1, MAX_JOBS},
    TLS_OFF_OPTION(given.no_tls),
    {"no-sandbox", OPTION_FLAG, &given.no_sandbox, NULL,
     "Let whoever can write to Redis do all that you may do", 0, 0},
    {0},
};

const Command worker_command = {
    .name = "worker",
    .summary = "Play the games of competitions that are run with --queue",
    .options = options,
    .run = run_worker,
};
