#include "bot/arena/commands/play_contest.h"

#include <signal.h>

#include "bot/arena/contest/limits.h"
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
    const PlayOptions *options;
    Pass pass;
    size_t next, first_unfinished;
    size_t waiting;     // in this pass
    size_t done, total; // as shown
    Progress progress;
    bool ended; // before its time
    GError *error;
} ContestRun;

static bool has_program(const Contest *contest, const Matchup *matchup) {
    for (int seat = 0; seat < matchup->seat_count; seat++)
        if (bot_kind(contest_entrant(contest, matchup->seats[seat].entrant)->bot) != BOT_BUILT_IN)
            return true;
    return false;
}

static bool is_wanted(const ContestRun *run, size_t index) {
    const Matchup *matchup = contest_matchup(run->contest, index);
    if (run->pass == PASS_SECOND_TRIES)
        return matchup->state == MATCHUP_LATE;
    return matchup->state == MATCHUP_UNPLAYED &&
           has_program(run->contest, matchup) == (run->pass == PASS_PROGRAMS);
}

static void end_early(ContestRun *run) {
    run->ended = true;
    event_base_loopbreak(run->loop);
}

static void submit_more(void *context) {
    ContestRun *run = context;
    size_t limit = run->contest->matchups->len;
    while (run->first_unfinished < limit && !is_wanted(run, run->first_unfinished))
        run->first_unfinished++;
    if (run->options->played)
        limit = MIN(limit, run->first_unfinished + MAX_GAMES_AHEAD);
    for (; run->next < limit && !run->ended; run->next++) {
        if (!is_wanted(run, run->next))
            continue;
        Job job = contest_job(run->contest, run->next);
        job.wants_record = run->options->wants_records;
        if (!run->runner->has_room(run->runner, &job))
            return;
        run->runner->submit(run->runner, &job);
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

static bool take_result(ContestRun *run, const Job *job, const JobResult *result) {
    const PlayOptions *options = run->options;
    Matchup *matchup = contest_matchup(run->contest, job->number);
    if (options->second_tries && !job->alone && was_lost_on_the_clock(result->record))
        matchup->state = MATCHUP_LATE;
    else
        matchup_set_result(matchup, result->outcomes);
    if (options->folder &&
        !game_files_write(options->folder, run->contest, matchup, result, &run->error))
        return false;
    return !options->played || options->played(options->context, job->number, result);
}

static void on_finished(void *context, const Job *job, const JobResult *result) {
    ContestRun *run = context;
    if (run->ended)
        return;
    run->done++;
    if (!take_result(run, job, result))
        end_early(run);
    else if (--run->waiting == 0)
        event_base_loopbreak(run->loop);
    else
        submit_more(run);
}

static void on_failed(void *context, const GError *error) {
    ContestRun *run = context;
    if (!run->ended)
        run->error = g_error_copy(error);
    end_early(run);
}

static void on_signal(evutil_socket_t signal G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                      void *context) {
    const ContestRun *run = context;
    g_autoptr(GError) error = NULL;
    error_failure(&error, "Interrupted.%s",
                  run->contest->format == FORMAT_MATCH ? ""
                                                       : " The same command goes on from here.");
    on_failed(context, error);
}

static void on_tick(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                    void *context) {
    ContestRun *run = context;
    progress_update(&run->progress, (double)run->done, (double)run->total);
}

static void run_pass(ContestRun *run, Pass pass) {
    const Contest *contest = run->contest;
    run->pass = pass;
    run->next = run->first_unfinished = run->waiting = 0;
    size_t tried = 0;
    for (size_t matchup = 0; matchup < contest->matchups->len; matchup++) {
        run->waiting += is_wanted(run, matchup);
        tried += contest_matchup(contest, matchup)->state != MATCHUP_UNPLAYED;
    }
    if (run->waiting == 0 || run->ended)
        return;
    bool again = pass == PASS_SECOND_TRIES;
    run->total = again ? run->waiting : contest->matchups->len;
    run->done = again ? 0 : tried;
    run->progress =
        progress_start(again ? "second tries, one at a time" : "games", (double)run->done);
    submit_more(run);
    event_base_dispatch(run->loop);
    progress_clear(&run->progress);
}

static bool prepare_entrants(const Contest *contest, Runner *runner, GError **error) {
    g_autofree bool *plays = g_new0(bool, contest->entrants->len);
    for (size_t index = 0; index < contest->matchups->len; index++) {
        const Matchup *matchup = contest_matchup(contest, index);
        for (int seat = 0; seat < matchup->seat_count; seat++)
            plays[matchup->seats[seat].entrant] |= matchup->state != MATCHUP_PLAYED;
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

bool play_contest(struct event_base *loop, Contest *contest, Runner *runner,
                  const PlayOptions *options, GError **error) {
    static const RunnerHandlers handlers = {
        .finished = on_finished, .room = submit_more, .failed = on_failed};
    ContestRun run = {.loop = loop, .contest = contest, .runner = runner, .options = options};
    runner->handlers = &handlers;
    runner->context = &run;
    if (!prepare_entrants(contest, runner, error))
        return false;
    struct event *tick = event_new(loop, -1, EV_PERSIST, on_tick, &run);
    struct event *interrupt = evsignal_new(loop, SIGINT, on_signal, &run);
    struct event *terminate = evsignal_new(loop, SIGTERM, on_signal, &run);
    event_add(tick, &(struct timeval){.tv_usec = PROGRESS_EVERY_MS * 1000});
    event_add(interrupt, NULL);
    event_add(terminate, NULL);
    for (Pass pass = PASS_BUILT_INS; pass <= PASS_SECOND_TRIES; pass++)
        run_pass(&run, pass);
    event_free(tick);
    event_free(interrupt);
    event_free(terminate);
    runner->context = NULL;
    if (run.error)
        g_propagate_error(error, run.error);
    return !run.error;
}
