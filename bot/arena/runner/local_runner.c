#include "bot/arena/runner/local_runner.h"

#include <sched.h>

#include "bot/arena/runner/job_matches.h"
#include "bot/arena/runner/limits.h"
#include "bot/arena/runner/preparer.h"
#include "bot/arena/runner/throttle.h"
#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/base/file.h"
#include "common/session/local_server.h"

// A job's seats are held by one of three: a process of built-in bots if it has no other kind, named
// seats if there is an audience, and otherwise our own link.
typedef struct {
    Runner runner;
    struct event_base *loop;
    LocalRunnerOptions options;
    LocalServer *server; // NULL on a room's server
    Link *link;
    ThinkingSlots *slots;
    Preparer *preparer;
    struct event *looking_again; // at what has changed inside a call, where no handler may run
    BotHost *host;
    BuiltInHosts *built_in_hosts;
    NamedSeats *named_seats;
    JobMatches *matches;
    RunningJob *shown; // to the audience; it is no match until its seats have logged in
    bool is_shown_requested;
    int running_count;
    Throttle throttle;
    bool running_built_ins; // what the running jobs are like, while there are any
    bool has_built_ins, failed;
} LocalRunner;

static void fail_with(LocalRunner *local, const GError *error) {
    if (local->failed)
        return;
    local->failed = true;
    local->runner.handlers->failed(local->runner.context, error);
}

static void fail(void *context, const char *why) {
    g_autoptr(GError) error = NULL;
    error_failure(&error, "%s", why);
    fail_with(context, error);
}

static void tell_of_room(void *context) {
    LocalRunner *local = context;
    if (!local->failed)
        local->runner.handlers->room(local->runner.context);
}

static void take_machine_failure(LocalRunner *local, const RunningJob *running) {
    if (!local->options.has_audience &&
        throttle_postpone(&local->throttle, running, local->running_count + 1))
        return;
    g_autoptr(GError) error = NULL;
    error_failure(&error, "This machine failed a game, which counts against no entrant. %s",
                  running->machine_failure);
    if (!local->runner.handlers->job_failed)
        fail_with(local, error);
    else if (!local->failed)
        local->runner.handlers->job_failed(local->runner.context, &running->job, error);
}

static void on_job_started(void *context, const RunningJob *running) {
    const LocalRunner *local = context;
    if (local->runner.handlers->started && !local->failed)
        local->runner.handlers->started(local->runner.context, &running->job, running->match);
}

static void on_job_finished(void *context, RunningJob *running, Parlor__Outcome *const *outcomes) {
    LocalRunner *local = context;
    local->running_count--;
    local->shown = NULL;
    int64_t took_ms = clock_now_ms() - running->started_ms;
    if (running->built_in_host)
        built_in_host_end_game(running->built_in_host, took_ms);
    JobResult result = running_job_result(running, outcomes);
    if (running->machine_failure || local->throttle.postponed.length > 0)
        clock_arm(local->looking_again, 0);
    if (running->machine_failure) {
        take_machine_failure(local, running);
    } else if (!local->failed) {
        throttle_count_success(&local->throttle, took_ms);
        local->runner.handlers->finished(local->runner.context, &running->job, &result);
    }
    running_job_free(running);
}

static const Bot *bot_for_seat(void *context, const Parlor__Table *table, int seat) {
    const LocalRunner *local = context;
    return job_matches_find(local->matches, table->match)->job.bots[seat];
}

static void on_match_done(void *context, const Parlor__Result *result, const SeatReport *reports) {
    LocalRunner *local = context;
    RunningJob *running = job_matches_find(local->matches, result->match);
    for (int seat = 0; seat < running->job.seat_count; seat++)
        running_job_take_report(running, seat, &reports[seat]);
    job_matches_end(local->matches, result);
}

static void on_named_seat_done(void *context, int seat, const SeatReport *report) {
    LocalRunner *local = context;
    job_matches_take_report(local->matches, local->shown, seat, report);
}

static void on_message(void *context, const Parlor__ServerMessage *message) {
    LocalRunner *local = context;
    job_matches_take(local->matches, message);
    bool holds_seats = !local->running_built_ins && !local->options.has_audience;
    if (holds_seats && bot_host_take(local->host, message))
        return;
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_RESULT && !holds_seats) {
        job_matches_end(local->matches, message->result);
    } else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_TOURNAMENT) {
        if (local->runner.handlers->tournament_changed && !local->failed)
            local->runner.handlers->tournament_changed(local->runner.context, message->tournament);
    } else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_ERROR && message->request) {
        fail(local, message->error->text);
    }
}

static void on_named_seats_ready(void *context) {
    LocalRunner *local = context;
    local->is_shown_requested = true;
    job_matches_request(local->matches, local->shown, local->named_seats);
}

static LinkOptions link_options(const LocalRunner *local) {
    return (LinkOptions){.address = local->server ? local_server_address(local->server)
                                                  : local->options.server,
                         .invite = local->server ? local_server_invite(local->server) : NULL,
                         .room_password = local->options.room_password,
                         .no_tls = local->options.no_tls,
                         .name = local->options.organiser ? local->options.organiser : "arena",
                         .bot = true,
                         .any_name = true,
                         .temporary = true,
                         .no_reconnect = true};
}

static BotHostOptions host_options(const LocalRunner *local) {
    return (BotHostOptions){.keep_time = true,
                            .slots = local->slots,
                            .built_ins_apart = true,
                            .echo_logs = local->options.echo_logs};
}

static NamedSeats *open_named_seats(LocalRunner *local) {
    NamedSeatsOptions options = {.loop = local->loop,
                                 .link = link_options(local),
                                 .hosting = host_options(local),
                                 .pace = local->options.pace,
                                 .ready = on_named_seats_ready,
                                 .seat_done = on_named_seat_done,
                                 .failed = fail,
                                 .context = local};
    options.link.orders_from = link_name(local->link);
    return named_seats_new(&options);
}

static void on_ready(void *context, bool again G_GNUC_UNUSED) {
    static const BuiltInHostHandlers handlers = {.room = tell_of_room, .failed = fail};
    LocalRunner *local = context;
    g_autoptr(GError) error = NULL;
    if (local->options.has_audience && !local->named_seats)
        local->named_seats = open_named_seats(local);
    if (!local->options.has_audience && local->has_built_ins && !local->built_in_hosts)
        local->built_in_hosts = built_in_hosts_start(local->loop, local->link, local->options.jobs,
                                                     &handlers, local, &error);
    if (error)
        fail_with(local, error);
    tell_of_room(local);
}

static void start_job(LocalRunner *local, RunningJob *running) {
    // Only a throttle at one game keeps others from starting beside it.
    running->is_alone = local->running_count == 0 && local->throttle.most_games == 1;
    local->running_count++;
    job_matches_request(local->matches, running, NULL);
}

static void look_again(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                       void *context) {
    LocalRunner *local = context;
    for (RunningJob *next; !local->failed && (next = throttle_take_postponed(
                                                  &local->throttle, local->running_count));)
        start_job(local, next);
    if (link_is_ready(local->link))
        on_ready(local, true);
}

static void on_lost(void *context, const char *why, bool retrying G_GNUC_UNUSED) {
    const LocalRunner *local = context;
    g_autofree char *sentence =
        g_strconcat(local->server ? "The arena lost its own server. " : "", why, NULL);
    fail(context, sentence);
}

static void on_prepared(void *context, const Bot *bot, const GError *error) {
    LocalRunner *local = context;
    if (error && !local->runner.handlers->bot_failed)
        fail_with(local, error);
    else if (error && !local->failed)
        local->runner.handlers->bot_failed(local->runner.context, bot, error);
    tell_of_room(local);
}

static bool add_bot(Runner *runner, Bot *bot, GError **error G_GNUC_UNUSED) {
    LocalRunner *local = (LocalRunner *)runner;
    if (bot_kind(bot) == BOT_BUILT_IN && !local->has_built_ins) {
        local->has_built_ins = true;
        clock_arm(local->looking_again, 0);
    }
    preparer_add(local->preparer, bot);
    return true;
}

static void drop_bot(Runner *runner, const Bot *bot) {
    LocalRunner *local = (LocalRunner *)runner;
    preparer_drop(local->preparer, bot);
    clock_arm(local->looking_again, 0); // a job may have waited for its preparation to end
}

static bool has_only_built_ins(const Job *job) {
    for (int seat = 0; seat < job->seat_count; seat++)
        if (bot_kind(job->bots[seat]) != BOT_BUILT_IN)
            return false;
    return true;
}

static bool is_paced(const Job *job) {
    return game_tick_ms(job->settings) > 0;
}

static bool has_room(const Runner *runner, const Job *job) {
    const LocalRunner *local = (const LocalRunner *)runner;
    if (local->failed || !link_is_ready(local->link) || local->throttle.postponed.length > 0)
        return false;
    for (int seat = 0; seat < job->seat_count; seat++)
        if (!preparer_is_ready(local->preparer, job->bots[seat]))
            return false;
    bool wants_quiet = is_paced(job) || local->options.has_audience;
    if (wants_quiet && preparer_is_busy(local->preparer))
        return false;
    int running = local->running_count;
    if (local->options.has_audience)
        return running == 0;
    bool built_ins = has_only_built_ins(job);
    if (running > 0 && built_ins != local->running_built_ins)
        return false;
    if (built_ins)
        return local->built_in_hosts &&
               built_in_hosts_find_room(local->built_in_hosts, is_paced(job));
    if (!throttle_allows(&local->throttle, running, job->seat_count))
        return false;
    int programs = (running + 1) * job->seat_count, jobs = local->options.jobs;
    if (is_paced(job)) // it cannot wait for a thinking slot
        return running == 0 || programs <= jobs;
    // While one program's move is on its way through the server, another can think.
    int for_each_job =
        local->throttle.was_quick ? QUICK_PROGRAMS_FOR_EACH_JOB : PROGRAMS_FOR_EACH_JOB;
    return running < jobs || programs <= for_each_job * jobs;
}

static void submit(Runner *runner, const Job *job) {
    LocalRunner *local = (LocalRunner *)runner;
    RunningJob *running = running_job_new(job);
    if (local->options.has_audience) {
        local->running_count++;
        local->shown = running;
        local->is_shown_requested = false;
        running->is_shown = true;
        running->reports_due = job->seat_count;
        named_seats_hold(local->named_seats, &running->job);
        return;
    }
    local->running_built_ins = has_only_built_ins(job);
    if (local->running_built_ins) {
        running->built_in_host = built_in_hosts_find_room(local->built_in_hosts, is_paced(job));
        built_in_host_begin_game(running->built_in_host);
    }
    start_job(local, running);
}

static void free_runner(Runner *runner) {
    LocalRunner *local = (LocalRunner *)runner;
    g_clear_pointer(&local->built_in_hosts, built_in_hosts_free);
    g_clear_pointer(&local->named_seats, named_seats_free);
    g_clear_pointer(&local->host, bot_host_free);
    if (local->shown && !local->is_shown_requested)
        running_job_free(local->shown);
    throttle_clear(&local->throttle);
    g_clear_pointer(&local->matches, job_matches_free);
    g_clear_pointer(&local->link, link_free);
    preparer_free(local->preparer);
    if (local->options.sandbox) // which a league keeps for weeks
        sandbox_rest(local->options.sandbox);
    event_free(local->looking_again);
    thinking_slots_free(local->slots);
    g_clear_pointer(&local->server, local_server_free);
    g_free(local);
}

static bool connect_to_server(LocalRunner *local, GError **error) {
    static const LinkHandlers link_handlers = {
        .ready = on_ready, .message = on_message, .lost = on_lost};
    static const BotHostHandlers host_handlers = {.bot_for_seat = bot_for_seat,
                                                  .match_done = on_match_done};
    static const JobMatchHandlers match_handlers = {on_job_started, on_job_finished, fail};
    if (!local->options.server &&
        !(local->server = local_server_start(LOCAL_SERVER_THROWAWAY, error)))
        return false;
    LinkOptions options = link_options(local);
    options.short_views = true;
    if (!(local->link = link_open(local->loop, &options, &link_handlers, local, error)))
        return false;
    local->matches = job_matches_new(local->link, &match_handlers, local);
    BotHostOptions hosting = host_options(local);
    local->host = bot_host_new(local->loop, local->link, &hosting, &host_handlers, local);
    return true;
}

Runner *local_runner_new(struct event_base *loop, const LocalRunnerOptions *options,
                         GError **error) {
    file_allow_many_open(); // each program takes half a dozen
    // Then the processors limit how many think at once, and slots only keep a slow thinker, which
    // may go by the wall clock, from having to share one.
    bool has_every_processor = options->jobs >= local_runner_default_jobs();
    LocalRunner *local = g_new(LocalRunner, 1);
    *local = (LocalRunner){
        .runner = {.add_bot = add_bot,
                   .drop_bot = drop_bot,
                   .has_room = has_room,
                   .submit = submit,
                   .free = free_runner},
        .loop = loop,
        .options = *options,
        .throttle = throttle_start(),
        .slots = thinking_slots_new(options->jobs,
                                    has_every_processor ? QUICK_PROGRAMS_FOR_EACH_JOB : 1),
        .looking_again = evtimer_new(loop, look_again, local),
    };
    local->preparer = preparer_new(&(PreparerOptions){.loop = loop,
                                                      .sandbox = options->sandbox,
                                                      .slots = local->slots,
                                                      .at_once = MAX(options->jobs / 2, 1),
                                                      .done = on_prepared,
                                                      .context = local});
    g_autoptr(Runner) runner = &local->runner;
    return connect_to_server(local, error) ? g_steal_pointer(&runner) : NULL;
}

Link *local_runner_link(const Runner *runner) {
    return ((const LocalRunner *)runner)->link;
}

int local_runner_default_jobs(void) {
    cpu_set_t usable;
    int count = sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) : MAX_JOBS;
    return MIN(count, MAX_JOBS);
}
