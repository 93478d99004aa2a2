#include "bot/arena/commands/trial.h"

#include "bot/arena/runner/local_runner.h"
#include "common/base/loop.h"

struct TrialRunner {
    EventLoop *loop;
    Runner *runner;
    Bot *bot;
    int seat;
    TrialResult *result;
    GError *error;
};

static void on_finished(void *context, const Job *job, const JobResult *result) {
    TrialRunner *trials = context;
    *trials->result = trial_result_of(job, result, trials->seat);
}

static void on_room(void *context G_GNUC_UNUSED) {
}

static void on_failed(void *context, const GError *error) {
    ((TrialRunner *)context)->error = g_error_copy(error);
}

TrialRunner *trial_runner_open(Bot *bot, Sandbox *sandbox, GError **error) {
    static const RunnerHandlers handlers = {
        .finished = on_finished, .room = on_room, .failed = on_failed};
    g_autoptr(TrialRunner) trials = g_new(TrialRunner, 1);
    *trials = (TrialRunner){.loop = event_base_new(), .bot = bot};
    trials->runner =
        local_runner_new(trials->loop, &(LocalRunnerOptions){.jobs = 1, .sandbox = sandbox}, error);
    if (!trials->runner)
        return NULL;
    trials->runner->handlers = &handlers;
    trials->runner->context = trials;
    return trials->runner->add_bot(trials->runner, bot, error) ? g_steal_pointer(&trials) : NULL;
}

void trial_runner_free(TrialRunner *trials) {
    if (!trials)
        return;
    runner_free(trials->runner);
    event_base_free(trials->loop);
    g_free(trials);
}

static bool play_job(TrialRunner *trials, const Job *job, GError **error) {
    Runner *runner = trials->runner;
    while (!trials->error && !runner->has_room(runner, job))
        event_base_loop(trials->loop, EVLOOP_ONCE);
    if (!trials->error)
        runner->submit(runner, job);
    while (!trials->error && !trials->result->record)
        event_base_loop(trials->loop, EVLOOP_ONCE);
    if (!trials->error)
        return true;
    g_propagate_error(error, g_steal_pointer(&trials->error));
    return false;
}

bool trial_runner_play(TrialRunner *trials, const Trial *trial, TrialResult *result,
                       GError **error) {
    trials->seat = trial->seat;
    trials->result = result;
    Job job = {.settings = trial->settings,
               .seat_count = trial->opponent ? 2 : 1,
               .wants_record = true,
               .wants_details = true};
    g_strlcpy(job.seed, trial->seed, sizeof job.seed);
    job.bots[trial->seat] = trials->bot;
    job.names[trial->seat] = "your bot";
    if (!trial->opponent)
        return play_job(trials, &job, error);
    g_autoptr(Bot) opponent = bot_open(trial->opponent, settings_game(trial->settings), error);
    if (!opponent || !trials->runner->add_bot(trials->runner, opponent, error))
        return false;
    job.bots[1 - trial->seat] = opponent;
    job.names[1 - trial->seat] = trial->opponent;
    bool has_played = play_job(trials, &job, error);
    trials->runner->drop_bot(trials->runner, opponent);
    return has_played;
}
