#include "bot/arena/commands/play_contest.h"

#include "bot/arena/contest/schedule.h"
#include "common/base/error.h"
#include "common/cli/progress.h"
#include "common/cli/signals.h"

enum {
    PROGRESS_EVERY_MS = 100,
};

typedef struct {
    struct event_base *loop;
    Contest *contest;
    Schedule *schedule;
    Runner *runner;
    const PlayOptions *options;
    Progress progress;
    bool ended;
    GError *error;
} ContestRun;

static void end(ContestRun *run) {
    run->ended = true;
    event_base_loopbreak(run->loop);
}

static void submit_more(void *context) {
    ContestRun *run = context;
    Job job;
    while (!run->ended && schedule_peek(run->schedule, &job) &&
           run->runner->has_room(run->runner, &job)) {
        job.wants_record = run->options->wants_records;
        schedule_take(run->schedule);
        run->runner->submit(run->runner, &job);
    }
}

static bool take_result(ContestRun *run, const Job *job, const JobResult *result) {
    const PlayOptions *options = run->options;
    Matchup *matchup = contest_matchup(run->contest, job->number);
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
    bool goes_on = take_result(run, job, result);
    schedule_count_finished(run->schedule);
    if (goes_on && !schedule_is_over(run->schedule))
        submit_more(run);
    else
        end(run);
}

static void on_failed(void *context, const GError *error) {
    ContestRun *run = context;
    if (!run->ended)
        run->error = g_error_copy(error);
    end(run);
}

static void on_signal(void *context, int number G_GNUC_UNUSED) {
    const ContestRun *run = context;
    g_autoptr(GError) error = NULL;
    error_failure(&error, "Interrupted.%s",
                  run->contest->is_match ? "" : " The same command goes on from here.");
    on_failed(context, error);
}

static void show_progress(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                          void *context) {
    ContestRun *run = context;
    ScheduleProgress now = schedule_progress(run->schedule);
    progress_update(&run->progress, (double)now.done, (double)now.total);
}

bool play_contest(struct event_base *loop, Contest *contest, Runner *runner,
                  const PlayOptions *options, GError **error) {
    static const RunnerHandlers handlers = {
        .finished = on_finished, .room = submit_more, .failed = on_failed};
    g_autoptr(Schedule) schedule = schedule_new(contest, options->played != NULL);
    if (schedule_is_over(schedule))
        return true;
    if (!contest_add_bots_to(contest, runner, error))
        return false;
    ContestRun run = {.loop = loop,
                      .contest = contest,
                      .schedule = schedule,
                      .runner = runner,
                      .options = options,
                      .progress =
                          progress_start("games", (double)schedule_progress(schedule).done)};
    runner->handlers = &handlers;
    runner->context = &run;
    g_autoptr(Signals) signals = signals_watch_stop(loop, on_signal, &run);
    struct event *tick = event_new(loop, -1, EV_PERSIST, show_progress, &run);
    event_add(tick, &(struct timeval){.tv_usec = PROGRESS_EVERY_MS * 1000});
    submit_more(&run);
    event_base_dispatch(loop);
    event_free(tick);
    progress_clear(&run.progress);
    runner->context = NULL;
    if (run.error)
        g_propagate_error(error, run.error);
    return !run.error;
}
