#include "bot/arena/commands/trial.h"

#include "bot/arena/runner/local_runner.h"

struct Trials {
    struct event_base *loop;
    Runner *runner;
    const Bot *bot;
    int seat;
    TrialResult *result; // while a game is on
    GError *error;
};

static void wake(void *context) {
    event_base_loopbreak(((Trials *)context)->loop);
}

static void on_failed(void *context, const GError *error) {
    ((Trials *)context)->error = g_error_copy(error);
    wake(context);
}

static void on_finished(void *context, const Job *job, const JobResult *result) {
    Trials *trials = context;
    const Parlor__Outcome *outcome = result->outcomes[trials->seat];
    const SeatDetails *details = &result->details[trials->seat];
    *trials->result = (TrialResult){
        .score = outcome->score,
        .opponent_score = job->seat_count > 1 ? result->outcomes[1 - trials->seat]->score : 0,
        .fault = fault_from_name(outcome->fault),
        .why = g_strdup(details->why ? details->why : outcome->detail),
        .log = g_strdup(details->prints ? details->prints : ""),
        .times = details->times,
    };
    trials->result = NULL;
    wake(trials);
}

static bool run_loop(Trials *trials, GError **error) {
    event_base_dispatch(trials->loop);
    if (trials->error)
        g_propagate_error(error, g_error_copy(trials->error));
    return !trials->error;
}

static bool wait_for_room(Trials *trials, const Job *job, GError **error) {
    while (!trials->runner->has_room(trials->runner, job))
        if (!run_loop(trials, error))
            return false;
    return true;
}

Trials *trials_open(Bot *bot, const Settings *settings, Sandbox *sandbox, GError **error) {
    static const RunnerHandlers handlers = {
        .finished = on_finished, .room = wake, .failed = on_failed};
    g_autoptr(Trials) trials = g_new(Trials, 1);
    *trials = (Trials){.loop = event_base_new(), .bot = bot};
    LocalRunnerOptions options = {.jobs = 1, .sandbox = sandbox};
    Runner *runner = trials->runner = local_runner_new(trials->loop, &options, error);
    if (!runner)
        return NULL;
    runner->handlers = &handlers;
    runner->context = trials;
    Job any = {.settings = settings, .seat_count = 1, .bots = {bot}};
    bool is_ready = runner->add_bot(runner, bot, error) && wait_for_room(trials, &any, error);
    return is_ready ? g_steal_pointer(&trials) : NULL;
}

void trials_free(Trials *trials) {
    runner_free(trials->runner);
    event_base_free(trials->loop);
    g_clear_error(&trials->error);
    g_free(trials);
}

bool trials_play(Trials *trials, const Trial *trial, TrialResult *result, GError **error) {
    Runner *runner = trials->runner;
    Job job = {
        .settings = trial->settings, .seat_count = trial->opponent ? 2 : 1, .wants_details = true};
    g_strlcpy(job.seed, trial->seed, sizeof job.seed);
    job.bots[trial->seat] = trials->bot;
    job.names[trial->seat] = "your bot";
    g_autoptr(Bot) opponent = NULL;
    if (trial->opponent) {
        opponent = bot_open(trial->opponent, settings_game(trial->settings), error);
        if (!opponent || !runner->add_bot(runner, opponent, error))
            return false;
        job.bots[1 - trial->seat] = opponent;
        job.names[1 - trial->seat] = trial->opponent;
    }
    if (!wait_for_room(trials, &job, error))
        return false;
    trials->seat = trial->seat;
    trials->result = result;
    runner->submit(runner, &job);
    if (opponent)
        runner->drop_bot(runner, opponent);
    while (trials->result)
        if (!run_loop(trials, error))
            return false;
    return true;
}

void trial_result_clear(TrialResult *result) {
    g_free(result->why);
    g_free(result->log);
}
