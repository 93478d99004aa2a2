#include "bot/arena/pool.h"

#include <sched.h>

#include "bot/arena/create.h"
#include "bot/arena/lanes.h"
#include "bot/arena/limits.h"
#include "bot/arena/seat_log.h"
#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/base/file.h"
#include "common/session/local_server.h"
#include "common/session/record_fetch.h"

// A job in flight.
typedef struct {
    Job job;
    char match[CODE_LENGTH + 1];
    Lane *lane; // NULL where the pool holds the seats itself
    int64_t started_ms;
    RecordFetch *fetch;
    char *logs[MAX_SEATS];
} Flight;

typedef struct {
    Runner runner;
    struct event_base *loop;
    PoolOptions options;
    LocalServer *server;
    struct event *connecting;
    Link *link;
    Gate *gate;
    BotHost *host;
    Lanes *lanes;
    GHashTable *by_request; // the flights that wait for their Table
    GHashTable *by_match;   // the others
    bool has_built_ins, failed;
    bool flying_lanes, flying_alone; // what the flights are like, while there are any
} Pool;

static void flight_free(void *pointer) {
    Flight *flight = pointer;
    g_clear_pointer(&flight->fetch, record_fetch_free);
    for (int seat = 0; seat < flight->job.seat_count; seat++)
        g_free(flight->logs[seat]);
    g_free(flight);
}

static void fail(void *context, const char *why) {
    Pool *pool = context;
    if (pool->failed)
        return;
    pool->failed = true;
    g_autoptr(GError) error = NULL;
    error_failure(&error, "%s", why);
    pool->runner.handlers->failed(pool->runner.context, error);
}

static void tell_of_room(void *context) {
    Pool *pool = context;
    if (!pool->failed)
        pool->runner.handlers->room(pool->runner.context);
}

static void land(Pool *pool, Flight *flight, Parlor__Outcome *const *outcomes,
                 const Record *record) {
    g_hash_table_steal(pool->by_match, flight->match);
    if (flight->lane)
        lane_end_game(flight->lane, clock_now_ms() - flight->started_ms);
    JobResult result = {.outcomes = outcomes, .record = record};
    for (int seat = 0; seat < flight->job.seat_count; seat++)
        result.logs[seat] = flight->logs[seat];
    if (!pool->failed)
        pool->runner.handlers->finished(pool->runner.context, &flight->job, &result);
    flight_free(flight);
}

static void end_match(Pool *pool, Flight *flight, const Parlor__Result *result) {
    if (flight->job.wants_record)
        flight->fetch = record_fetch_start(pool->link, flight->match);
    else
        land(pool, flight, result->outcomes, NULL);
}

static const Bot *bot_for_seat(void *context, const Parlor__Table *table, int seat) {
    const Pool *pool = context;
    const Flight *flight = g_hash_table_lookup(pool->by_match, table->match);
    return flight->job.bots[seat];
}

static void on_match_done(void *context, const Parlor__Result *result, const SeatReport *reports) {
    Pool *pool = context;
    Flight *flight = g_hash_table_lookup(pool->by_match, result->match);
    for (int seat = 0; seat < flight->job.seat_count; seat++)
        flight->logs[seat] = seat_log_text(&reports[seat]);
    end_match(pool, flight, result);
}

static void take_table(Pool *pool, const Parlor__ServerMessage *message) {
    void *flight = NULL;
    if (!g_hash_table_steal_extended(pool->by_request, GUINT_TO_POINTER(message->request), NULL,
                                     &flight))
        return;
    char *match = ((Flight *)flight)->match;
    g_strlcpy(match, message->table->match, CODE_LENGTH + 1);
    g_hash_table_insert(pool->by_match, match, flight);
}

static void take_record_part(Pool *pool, const Parlor__ServerMessage *message) {
    Flight *flight = g_hash_table_lookup(pool->by_match, message->record_part->match);
    g_autoptr(Record) record = NULL;
    g_autoptr(GError) error = NULL;
    if (!flight || !record_fetch_take(flight->fetch, message, &record, &error))
        return;
    if (!record) {
        fail(pool, error->message);
        return;
    }
    // A lane's seats are labelled with the built-in bots' own names.
    for (size_t seat = 0; seat < record->n_outcomes; seat++) {
        if (record->outcomes[seat]->name != protobuf_c_empty_string)
            g_free(record->outcomes[seat]->name);
        record->outcomes[seat]->name = g_strdup(flight->job.names[seat]);
        record->outcomes[seat]->bot = true;
    }
    land(pool, flight, record->outcomes, record);
}

static void on_message(void *context, const Parlor__ServerMessage *message) {
    Pool *pool = context;
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_TABLE)
        take_table(pool, message);
    bool for_holder = !pool->flying_lanes;
    if (for_holder && bot_host_take(pool->host, message))
        return;
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_RESULT && !for_holder) {
        Flight *flight = g_hash_table_lookup(pool->by_match, message->result->match);
        end_match(pool, flight, message->result);
    } else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_RECORD_PART) {
        take_record_part(pool, message);
    } else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_ERROR && message->request) {
        fail(pool, message->error->text);
    }
}

static void on_ready(void *context, bool again G_GNUC_UNUSED) {
    static const LaneHandlers handlers = {.room = tell_of_room, .failed = fail};
    Pool *pool = context;
    g_autoptr(GError) error = NULL;
    if (pool->has_built_ins && !pool->lanes)
        pool->lanes =
            lanes_start(pool->loop, pool->link, pool->options.jobs, &handlers, pool, &error);
    if (error)
        fail(pool, error->message);
    tell_of_room(pool);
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
    Pool *pool = context;
    if (pool->link) {
        if (link_is_ready(pool->link))
            on_ready(pool, true);
        return;
    }
    LinkOptions options = {.address = local_server_address(pool->server),
                           .invite = local_server_invite(pool->server),
                           .name = "arena",
                           .bot = true,
                           .temporary = true,
                           .no_reconnect = true};
    g_autoptr(GError) error = NULL;
    pool->link = link_open(pool->loop, &options, &link_handlers, pool, &error);
    if (!pool->link) {
        fail(pool, error->message);
        return;
    }
    BotHostOptions holding = {.keep_time = true,
                              .gate = pool->gate,
                              .built_ins_apart = true,
                              .echo_logs = pool->options.echo_logs};
    pool->host = bot_host_new(pool->loop, pool->link, &holding, &holder_handlers, pool);
}

static bool prepare(Runner *runner, Bot *bot, GError **error) {
    Pool *pool = (Pool *)runner;
    if (bot_kind(bot) == BOT_BUILT_IN && !pool->has_built_ins) {
        pool->has_built_ins = true;
        clock_arm(pool->connecting, 0);
    }
    return bot_prepare(bot, pool->options.sandbox, error);
}

static bool suits_a_lane(const Job *job) {
    for (int seat = 0; seat < job->seat_count; seat++)
        if (bot_kind(job->bots[seat]) != BOT_BUILT_IN)
            return false;
    return true;
}

static bool is_paced(const Job *job) {
    return settings_number(job->settings, "tick_ms") > 0;
}

static bool has_room(const Runner *runner, const Job *job) {
    const Pool *pool = (const Pool *)runner;
    if (pool->failed || !pool->link || !link_is_ready(pool->link))
        return false;
    int flights = (int)(g_hash_table_size(pool->by_request) + g_hash_table_size(pool->by_match));
    bool in_lane = suits_a_lane(job);
    if (flights > 0 && (job->alone || pool->flying_alone || in_lane != pool->flying_lanes))
        return false;
    if (in_lane)
        return pool->lanes && lanes_find_room(pool->lanes, is_paced(job));
    int programs = (flights + 1) * job->seat_count, jobs = pool->options.jobs;
    if (is_paced(job)) // it cannot wait for a place at the gate
        return flights == 0 || programs <= jobs;
    // While one program's move is on its way through the server, another can think.
    return flights < jobs || programs <= PROGRAMS_FOR_EACH_JOB * jobs;
}

static uint32_t send_create(Pool *pool, Flight *flight) {
    Job *job = &flight->job;
    Parlor__SeatOrder orders[MAX_SEATS];
    for (int seat = 0; seat < job->seat_count; seat++) {
        Parlor__SeatOrder *order = &orders[seat];
        parlor__seat_order__init(order);
        order->mine = !flight->lane;
        order->bot = (char *)(flight->lane ? lane_name(flight->lane) : "");
        order->label = (char *)(flight->lane ? bot_name(job->bots[seat]) : job->names[seat]);
    }
    return create_match(pool->link, job, orders, false);
}

static void submit(Runner *runner, const Job *job) {
    Pool *pool = (Pool *)runner;
    Flight *flight = g_new(Flight, 1);
    *flight = (Flight){.job = *job, .started_ms = clock_now_ms()};
    pool->flying_alone = job->alone;
    pool->flying_lanes = suits_a_lane(job);
    if (pool->flying_lanes) {
        flight->lane = lanes_find_room(pool->lanes, is_paced(job));
        lane_begin_game(flight->lane);
    }
    g_hash_table_insert(pool->by_request, GUINT_TO_POINTER(send_create(pool, flight)), flight);
}

static void pool_free(Runner *runner) {
    Pool *pool = (Pool *)runner;
    g_clear_pointer(&pool->lanes, lanes_free);
    g_clear_pointer(&pool->host, bot_host_free);
    g_hash_table_unref(pool->by_request);
    g_hash_table_unref(pool->by_match);
    g_clear_pointer(&pool->link, link_free);
    event_free(pool->connecting);
    gate_free(pool->gate);
    local_server_free(pool->server);
    g_free(pool);
}

Runner *pool_new(struct event_base *loop, const PoolOptions *options, GError **error) {
    file_allow_many_open(); // each program takes half a dozen
    LocalServer *server = local_server_start(LOCAL_SERVER_THROWAWAY, error);
    if (!server)
        return NULL;
    Pool *pool = g_new(Pool, 1);
    *pool = (Pool){
        .runner = {.prepare = prepare, .has_room = has_room, .submit = submit, .free = pool_free},
        .loop = loop,
        .options = *options,
        .server = server,
        .connecting = evtimer_new(loop, connect_once_prepared, pool),
        .gate = gate_new(options->jobs),
        .by_request = g_hash_table_new_full(NULL, NULL, NULL, flight_free),
        .by_match = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, flight_free)};
    clock_arm(pool->connecting, 0);
    return &pool->runner;
}

int pool_default_jobs(void) {
    cpu_set_t usable;
    int count = sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) : MAX_JOBS;
    return MIN(count, MAX_JOBS);
}
