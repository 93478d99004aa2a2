#include "bot/arena/runner/local_runner.h"

#include <sched.h>

#include "bot/arena/runner/built_in_hosts.h"
#include "bot/arena/runner/limits.h"
#include "bot/arena/runner/match_request.h"
#include "bot/arena/runner/seat_log.h"
#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/base/file.h"
#include "common/session/local_server.h"
#include "common/session/record_fetch.h"

// A job that has been submitted and is not finished.
typedef struct {
    Job job;
    char match[CODE_LENGTH + 1];
    BuiltInHost *built_in_host; // NULL where we hold the seats itself
    int64_t started_ms;
    RecordFetch *fetch;
    char *logs[MAX_SEATS];
} RunningJob;

typedef struct {
    Runner runner;
    struct event_base *loop;
    LocalRunnerOptions options;
    LocalServer *server;
    struct event *connecting;
    Link *link;
    ThinkingSlots *slots;
    BotHost *host;
    BuiltInHosts *built_in_hosts;
    GHashTable *by_request; // the jobs that wait for their Table
    GHashTable *by_match;   // the others
    bool has_built_ins, failed;
    bool running_built_ins, running_alone; // what the running jobs are like, while there are any
} LocalRunner;

static void running_job_free(void *pointer) {
    RunningJob *running = pointer;
    g_clear_pointer(&running->fetch, record_fetch_free);
    for (int seat = 0; seat < running->job.seat_count; seat++)
        g_free(running->logs[seat]);
    g_free(running);
}

static void fail(void *context, const char *why) {
    LocalRunner *local = context;
    if (local->failed)
        return;
    local->failed = true;
    g_autoptr(GError) error = NULL;
    error_failure(&error, "%s", why);
    local->runner.handlers->failed(local->runner.context, error);
}

static void tell_of_room(void *context) {
    LocalRunner *local = context;
    if (!local->failed)
        local->runner.handlers->room(local->runner.context);
}

static void finish_job(LocalRunner *local, RunningJob *running, Parlor__Outcome *const *outcomes,
                       const Record *record) {
    g_hash_table_steal(local->by_match, running->match);
    if (running->built_in_host)
        built_in_host_end_game(running->built_in_host, clock_now_ms() - running->started_ms);
    JobResult result = {.outcomes = outcomes, .record = record};
    for (int seat = 0; seat < running->job.seat_count; seat++)
        result.logs[seat] = running->logs[seat];
    if (!local->failed)
        local->runner.handlers->finished(local->runner.context, &running->job, &result);
    running_job_free(running);
}

static void end_match(LocalRunner *local, RunningJob *running, const Parlor__Result *result) {
    if (running->job.wants_record)
        running->fetch = record_fetch_start(local->link, running->match);
    else
        finish_job(local, running, result->outcomes, NULL);
}

static const Bot *bot_for_seat(void *context, const Parlor__Table *table, int seat) {
    const LocalRunner *local = context;
    const RunningJob *running = g_hash_table_lookup(local->by_match, table->match);
    return running->job.bots[seat];
}

static void on_match_done(void *context, const Parlor__Result *result, const SeatReport *reports) {
    LocalRunner *local = context;
    RunningJob *running = g_hash_table_lookup(local->by_match, result->match);
    for (int seat = 0; seat < running->job.seat_count; seat++)
        running->logs[seat] = seat_log_text(&reports[seat]);
    end_match(local, running, result);
}

static void take_table(LocalRunner *local, const Parlor__ServerMessage *message) {
    void *running = NULL;
    if (!g_hash_table_steal_extended(local->by_request, GUINT_TO_POINTER(message->request), NULL,
                                     &running))
        return;
    char *match = ((RunningJob *)running)->match;
    g_strlcpy(match, message->table->match, CODE_LENGTH + 1);
    g_hash_table_insert(local->by_match, match, running);
}

static void take_record_part(LocalRunner *local, const Parlor__ServerMessage *message) {
    RunningJob *running = g_hash_table_lookup(local->by_match, message->record_part->match);
    g_autoptr(Record) record = NULL;
    g_autoptr(GError) error = NULL;
    if (!running || !record_fetch_take(running->fetch, message, &record, &error))
        return;
    if (!record) {
        fail(local, error->message);
        return;
    }
    // These seats are labelled with the built-in bots' own names.
    for (size_t seat = 0; seat < record->n_outcomes; seat++) {
        if (record->outcomes[seat]->name != protobuf_c_empty_string)
            g_free(record->outcomes[seat]->name);
        record->outcomes[seat]->name = g_strdup(running->job.names[seat]);
        record->outcomes[seat]->bot = true;
    }
    finish_job(local, running, record->outcomes, record);
}

static void on_message(void *context, const Parlor__ServerMessage *message) {
    LocalRunner *local = context;
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_TABLE)
        take_table(local, message);
    bool for_holder = !local->running_built_ins;
    if (for_holder && bot_host_take(local->host, message))
        return;
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_RESULT && !for_holder) {
        RunningJob *running = g_hash_table_lookup(local->by_match, message->result->match);
        end_match(local, running, message->result);
    } else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_RECORD_PART) {
        take_record_part(local, message);
    } else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_ERROR && message->request) {
        fail(local, message->error->text);
    }
}

static void on_ready(void *context, bool again G_GNUC_UNUSED) {
    static const BuiltInHostHandlers handlers = {.room = tell_of_room, .failed = fail};
    LocalRunner *local = context;
    g_autoptr(GError) error = NULL;
    if (local->has_built_ins && !local->built_in_hosts)
        local->built_in_hosts = built_in_hosts_start(local->loop, local->link, local->options.jobs,
                                                     &handlers, local, &error);
    if (error)
        fail(local, error->message);
    tell_of_room(local);
}

static void on_lost(void *context, const char *why, bool retrying G_GNUC_UNUSED) {
    g_autofree char *sentence = g_strconcat("The arena lost its own server. ", why, NULL);
    fail(context, sentence);
}

// This waits for the loop, as the server would drop a link that is silent while bots are compiled.
static void connect_once_prepared(evutil_socket_t descriptor G_GNUC_UNUSED,
                                  short what G_GNUC_UNUSED, void *context) {
    static const LinkHandlers link_handlers = {
        .ready = on_ready, .message = on_message, .lost = on_lost};
    static const BotHostHandlers holder_handlers = {.bot_for_seat = bot_for_seat,
                                                    .match_done = on_match_done};
    LocalRunner *local = context;
    if (local->link) {
        if (link_is_ready(local->link))
            on_ready(local, true);
        return;
    }
    LinkOptions options = {.address = local_server_address(local->server),
                           .invite = local_server_invite(local->server),
                           .name = "arena",
                           .bot = true,
                           .temporary = true,
                           .no_reconnect = true};
    g_autoptr(GError) error = NULL;
    local->link = link_open(local->loop, &options, &link_handlers, local, &error);
    if (!local->link) {
        fail(local, error->message);
        return;
    }
    BotHostOptions holding = {.keep_time = true,
                              .slots = local->slots,
                              .built_ins_apart = true,
                              .echo_logs = local->options.echo_logs};
    local->host = bot_host_new(local->loop, local->link, &holding, &holder_handlers, local);
}

static bool prepare(Runner *runner, Bot *bot, GError **error) {
    LocalRunner *local = (LocalRunner *)runner;
    if (bot_kind(bot) == BOT_BUILT_IN && !local->has_built_ins) {
        local->has_built_ins = true;
        clock_arm(local->connecting, 0);
    }
    return bot_prepare(bot, local->options.sandbox, error);
}

static bool has_only_built_ins(const Job *job) {
    for (int seat = 0; seat < job->seat_count; seat++)
        if (bot_kind(job->bots[seat]) != BOT_BUILT_IN)
            return false;
    return true;
}

static bool is_paced(const Job *job) {
    return settings_number(job->settings, "tick_ms") > 0;
}

static bool has_room(const Runner *runner, const Job *job) {
    const LocalRunner *local = (const LocalRunner *)runner;
    if (local->failed || !local->link || !link_is_ready(local->link))
        return false;
    int running_count =
        (int)(g_hash_table_size(local->by_request) + g_hash_table_size(local->by_match));
    bool only_built_ins = has_only_built_ins(job);
    if (running_count > 0 &&
        (job->alone || local->running_alone || only_built_ins != local->running_built_ins))
        return false;
    if (only_built_ins)
        return local->built_in_hosts &&
               built_in_hosts_find_room(local->built_in_hosts, is_paced(job));
    int programs = (running_count + 1) * job->seat_count, jobs = local->options.jobs;
    if (is_paced(job)) // it cannot wait for a thinking slot
        return running_count == 0 || programs <= jobs;
    // While one program's move is on its way through the server, another can think.
    return running_count < jobs || programs <= PROGRAMS_FOR_EACH_JOB * jobs;
}

static uint32_t send_create(LocalRunner *local, RunningJob *running) {
    Job *job = &running->job;
    Parlor__SeatOrder orders[MAX_SEATS];
    for (int seat = 0; seat < job->seat_count; seat++) {
        Parlor__SeatOrder *order = &orders[seat];
        parlor__seat_order__init(order);
        order->mine = !running->built_in_host;
        order->bot =
            (char *)(running->built_in_host ? built_in_host_name(running->built_in_host) : "");
        order->label =
            (char *)(running->built_in_host ? bot_name(job->bots[seat]) : job->names[seat]);
    }
    return match_request_send(local->link, job, orders, false);
}

static void submit(Runner *runner, const Job *job) {
    LocalRunner *local = (LocalRunner *)runner;
    RunningJob *running = g_new(RunningJob, 1);
    *running = (RunningJob){.job = *job, .started_ms = clock_now_ms()};
    local->running_alone = job->alone;
    local->running_built_ins = has_only_built_ins(job);
    if (local->running_built_ins) {
        running->built_in_host = built_in_hosts_find_room(local->built_in_hosts, is_paced(job));
        built_in_host_begin_game(running->built_in_host);
    }
    g_hash_table_insert(local->by_request, GUINT_TO_POINTER(send_create(local, running)), running);
}

static void free_runner(Runner *runner) {
    LocalRunner *local = (LocalRunner *)runner;
    g_clear_pointer(&local->built_in_hosts, built_in_hosts_free);
    g_clear_pointer(&local->host, bot_host_free);
    g_hash_table_unref(local->by_request);
    g_hash_table_unref(local->by_match);
    g_clear_pointer(&local->link, link_free);
    event_free(local->connecting);
    thinking_slots_free(local->slots);
    local_server_free(local->server);
    g_free(local);
}

Runner *local_runner_new(struct event_base *loop, const LocalRunnerOptions *options,
                         GError **error) {
    file_allow_many_open(); // each program takes half a dozen
    LocalServer *server = local_server_start(LOCAL_SERVER_THROWAWAY, error);
    if (!server)
        return NULL;
    LocalRunner *local = g_new(LocalRunner, 1);
    *local = (LocalRunner){
        .runner = {.prepare = prepare, .has_room = has_room, .submit = submit, .free = free_runner},
        .loop = loop,
        .options = *options,
        .server = server,
        .connecting = evtimer_new(loop, connect_once_prepared, local),
        .slots = thinking_slots_new(options->jobs),
        .by_request = g_hash_table_new_full(NULL, NULL, NULL, running_job_free),
        .by_match = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, running_job_free)};
    clock_arm(local->connecting, 0);
    return &local->runner;
}

int local_runner_default_jobs(void) {
    cpu_set_t usable;
    int count = sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) : MAX_JOBS;
    return MIN(count, MAX_JOBS);
}
