#include "bot/arena/conductor.h"

#include <signal.h>

#include "bot/arena/limits.h"
#include "common/base/error.h"
#include "common/cli/progress.h"

enum {
    PROGRESS_EVERY_MS = 100,
    EVENT_KIND_OUT = 2, // as record.proto lists them
};

// A runner plays built-in bots another way than programs, and must finish one kind of game before
// it starts the other. Taken in turn, they would leave processors waiting for the slowest entrant.
typedef enum {
    PASS_BUILT_INS,
    PASS_PROGRAMS,
    PASS_SECOND_TRIES,
} Pass;

typedef struct {
    struct event_base *loop;
    Contest *contest;
    Runner *runner;
    const ConductorOptions *options;
    Pass pass;
    size_t next, first_unfinished;
    size_t waiting;     // in this pass
    size_t done, total; // as shown
    Progress progress;
    bool ended; // before its time
    GError *error;
} Conductor;

static bool has_program(const Contest *contest, const Fixture *fixture) {
    for (int seat = 0; seat < fixture->seat_count; seat++)
        if (bot_kind(contest_entrant(contest, fixture->seats[seat].entrant)->bot) != BOT_BUILT_IN)
            return true;
    return false;
}

static bool is_wanted(const Conductor *conductor, size_t index) {
    const Fixture *fixture = contest_fixture(conductor->contest, index);
    if (conductor->pass == PASS_SECOND_TRIES)
        return fixture->state == FIXTURE_LATE;
    return fixture->state == FIXTURE_UNPLAYED &&
           has_program(conductor->contest, fixture) == (conductor->pass == PASS_PROGRAMS);
}

static void end_early(Conductor *conductor) {
    conductor->ended = true;
    event_base_loopbreak(conductor->loop);
}

static void submit_more(void *context) {
    Conductor *conductor = context;
    size_t limit = conductor->contest->fixtures->len;
    while (conductor->first_unfinished < limit &&
           !is_wanted(conductor, conductor->first_unfinished))
        conductor->first_unfinished++;
    if (conductor->options->played)
        limit = MIN(limit, conductor->first_unfinished + MAX_GAMES_AHEAD);
    for (; conductor->next < limit && !conductor->ended; conductor->next++) {
        if (!is_wanted(conductor, conductor->next))
            continue;
        Job job = contest_job(conductor->contest, conductor->next);
        job.wants_record = conductor->options->wants_records;
        if (!conductor->runner->has_room(conductor->runner, &job))
            return;
        conductor->runner->submit(conductor->runner, &job);
    }
}

// An Outcome also says "timeout" for a game that the rules end, which no quiet machine would mend.
static bool was_lost_on_the_clock(const Record *record) {
    for (size_t at = 0; at + EVENT_BYTES <= record->events.len; at += EVENT_BYTES) {
        const uint8_t *event = record->events.data + at;
        if (event[0] / MAX_SEATS == EVENT_KIND_OUT && event[1] == FAULT_TIMEOUT)
            return true;
    }
    return false;
}

static bool take_result(Conductor *conductor, const Job *job, const JobResult *result) {
    const ConductorOptions *options = conductor->options;
    Fixture *fixture = contest_fixture(conductor->contest, job->number);
    if (options->second_tries && !job->alone && was_lost_on_the_clock(result->record))
        fixture->state = FIXTURE_LATE;
    else
        fixture_set_result(fixture, result->outcomes);
    if (options->ledger && !ledger_write(options->ledger, fixture, result, &conductor->error))
        return false;
    return !options->played || options->played(options->context, job->number, result);
}

static void on_finished(void *context, const Job *job, const JobResult *result) {
    Conductor *conductor = context;
    if (conductor->ended)
        return;
    conductor->done++;
    if (!take_result(conductor, job, result))
        end_early(conductor);
    else if (--conductor->waiting == 0)
        event_base_loopbreak(conductor->loop);
    else
        submit_more(conductor);
}

static void on_failed(void *context, const GError *error) {
    Conductor *conductor = context;
    if (!conductor->ended)
        conductor->error = g_error_copy(error);
    end_early(conductor);
}

static void on_signal(evutil_socket_t signal G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                      void *context) {
    const Conductor *conductor = context;
    g_autoptr(GError) error = NULL;
    error_failure(
        &error, "Interrupted.%s",
        conductor->contest->format == FORMAT_MATCH ? "" : " The same command goes on from here.");
    on_failed(context, error);
}

static void on_tick(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                    void *context) {
    Conductor *conductor = context;
    progress_update(&conductor->progress, (double)conductor->done, (double)conductor->total);
}

static void run_pass(Conductor *conductor, Pass pass) {
    const Contest *contest = conductor->contest;
    conductor->pass = pass;
    conductor->next = conductor->first_unfinished = conductor->waiting = 0;
    size_t tried = 0;
    for (size_t fixture = 0; fixture < contest->fixtures->len; fixture++) {
        conductor->waiting += is_wanted(conductor, fixture);
        tried += contest_fixture(contest, fixture)->state != FIXTURE_UNPLAYED;
    }
    if (conductor->waiting == 0 || conductor->ended)
        return;
    bool again = pass == PASS_SECOND_TRIES;
    conductor->total = again ? conductor->waiting : contest->fixtures->len;
    conductor->done = again ? 0 : tried;
    conductor->progress =
        progress_start(again ? "second tries, one at a time" : "games", (double)conductor->done);
    submit_more(conductor);
    event_base_dispatch(conductor->loop);
    progress_clear(&conductor->progress);
}

static bool prepare_entrants(const Contest *contest, Runner *runner, GError **error) {
    g_autofree bool *plays = g_new0(bool, contest->entrants->len);
    for (size_t index = 0; index < contest->fixtures->len; index++) {
        const Fixture *fixture = contest_fixture(contest, index);
        for (int seat = 0; seat < fixture->seat_count; seat++)
            plays[fixture->seats[seat].entrant] |= fixture->state != FIXTURE_PLAYED;
    }
    Progress progress = progress_start("entrants made ready", 0);
    bool ready = true;
    for (int entrant = 0; ready && entrant < (int)contest->entrants->len; entrant++) {
        progress_update(&progress, entrant, contest->entrants->len);
        ready = !plays[entrant] ||
                runner->prepare(runner, contest_entrant(contest, entrant)->bot, error);
    }
    progress_clear(&progress);
    return ready;
}

bool conductor_run(struct event_base *loop, Contest *contest, Runner *runner,
                   const ConductorOptions *options, GError **error) {
    static const RunnerHandlers handlers = {
        .finished = on_finished, .room = submit_more, .failed = on_failed};
    Conductor conductor = {.loop = loop, .contest = contest, .runner = runner, .options = options};
    runner->handlers = &handlers;
    runner->context = &conductor;
    if (!prepare_entrants(contest, runner, error))
        return false;
    struct event *tick = event_new(loop, -1, EV_PERSIST, on_tick, &conductor);
    struct event *interrupt = evsignal_new(loop, SIGINT, on_signal, &conductor);
    struct event *terminate = evsignal_new(loop, SIGTERM, on_signal, &conductor);
    event_add(tick, &(struct timeval){.tv_usec = PROGRESS_EVERY_MS * 1000});
    event_add(interrupt, NULL);
    event_add(terminate, NULL);
    for (Pass pass = PASS_BUILT_INS; pass <= PASS_SECOND_TRIES; pass++)
        run_pass(&conductor, pass);
    event_free(tick);
    event_free(interrupt);
    event_free(terminate);
    runner->context = NULL;
    if (conductor.error)
        g_propagate_error(error, conductor.error);
    return !conductor.error;
}
