#include "bot/arena/league/play/lane.h"

#include "bot/arena/hand_ins/delivery.h"
#include "bot/arena/league/core/refusal.h"
#include "bot/arena/league/core/upload.h"
#include "bot/arena/queue/queue.h"
#include "bot/arena/runner/limits.h"
#include "bot/arena/runner/local_runner.h"
#include "bot/sandbox/workspace.h"
#include "common/base/clock.h"
#include "common/base/error.h"

struct Lane {
    const LeagueBase *base;
    LaneOptions options;
    Runner *runner;  // NULL until a bot needs it
    GError *failure; // of the runner, which is about to be freed
    GPtrArray *bots; // those that the runner has
    GPtrArray *games;
    size_t last_number;
    struct event *changing, *slowing, *idling;
};

struct LoadedBot {
    Lane *lane;
    GPtrArray *files; // while another thread opens them
    char *folder;
    Bot *bot;
    GError *error;
    bool cannot_run, is_unloaded;
};

typedef struct {
    Job job;
    int64_t started_ms;
    LaneGameOver *over;
    void *context;
} LaneGame;

static void tell_of_change(void *context) {
    clock_arm(((Lane *)context)->changing, 0);
}

static void end_game(Lane *lane, size_t number, const JobResult *result, const GError *error) {
    guint index = 0;
    while (((LaneGame *)lane->games->pdata[index])->job.number != number)
        index++;
    g_autofree LaneGame *game = g_ptr_array_steal_index(lane->games, index);
    game->over(game->context, &game->job, result, error);
    tell_of_change(lane);
}

static void on_finished(void *context, const Job *job, const JobResult *result) {
    end_game(context, job->number, result, NULL);
}

static void on_job_failed(void *context, const Job *job, const GError *error) {
    refusal_log_failure(error);
    end_game(context, job->number, NULL, error);
}

static void on_failed(void *context, const GError *error) {
    Lane *lane = context;
    refusal_log_failure(error);
    lane->failure = g_error_new_literal(PARLOR_ERROR, ERROR_FAILURE, error->message);
    tell_of_change(lane);
}

static void on_bot_failed(void *context, const Bot *bot, const GError *error) {
    Lane *lane = context;
    for (guint index = 0; index < lane->bots->len; index++) {
        LoadedBot *loaded = lane->bots->pdata[index];
        if (loaded->bot == bot && !loaded->error)
            loaded->cannot_run = !error_failure(&loaded->error, "%s", error->message);
    }
    tell_of_change(lane);
}

// A bot is prepared only once, so those of this runner cannot serve the next.
static void close_runner(Lane *lane, const GError *why) {
    g_clear_pointer(&lane->runner, runner_free);
    while (lane->bots->len > 0) {
        LoadedBot *loaded = g_ptr_array_steal_index_fast(lane->bots, 0);
        if (!loaded->error)
            loaded->error = g_error_copy(why);
    }
    while (lane->games->len > 0)
        end_game(lane, ((LaneGame *)lane->games->pdata[0])->job.number, NULL, why);
}

static void on_changed(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                       void *context) {
    Lane *lane = context;
    g_autoptr(GError) failure = g_steal_pointer(&lane->failure);
    if (failure)
        close_runner(lane, failure);
    lane->options.changed(lane->options.context);
    if (lane->runner && lane->bots->len == 0 && lane->games->len == 0)
        clock_arm(lane->idling, IDLE_LANE_MS);
}

static void on_idle(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                    void *context) {
    Lane *lane = context;
    if (lane->bots->len == 0 && lane->games->len == 0)
        g_clear_pointer(&lane->runner, runner_free);
}

static bool open_runner(Lane *lane, GError **error) {
    static const RunnerHandlers handlers = {.finished = on_finished,
                                            .room = tell_of_change,
                                            .failed = on_failed,
                                            .bot_failed = on_bot_failed,
                                            .job_failed = on_job_failed};
    const LeagueBase *base = lane->base;
    // With a thinking slot for each place, no move waits for another's. The fair clock takes off
    // the wait for a processor, but a paced game cannot wait at all.
    bool is_paced = game_tick_ms(contest_map(base->setup->open, 0)->settings) > 0;
    LocalRunnerOptions local = {.jobs = is_paced ? base->jobs : MIN(lane->options.places, MAX_JOBS),
                                .sandbox = base->sandbox};
    lane->runner = lane->options.is_for_workers
                       ? queue_new(base->loop, base->queue, base->no_tls, true, error)
                       : local_runner_new(base->loop, &local, error);
    if (lane->runner) {
        lane->runner->handlers = &handlers;
        lane->runner->context = lane;
    }
    return lane->runner;
}

Lane *lane_new(const LeagueBase *base, const LaneOptions *options) {
    Lane *lane = g_new(Lane, 1);
    *lane = (Lane){.base = base,
                   .options = *options,
                   .bots = g_ptr_array_new(),
                   .games = g_ptr_array_new(),
                   .changing = evtimer_new(base->loop, on_changed, lane),
                   .slowing = evtimer_new(base->loop, on_changed, lane),
                   .idling = evtimer_new(base->loop, on_idle, lane)};
    return lane;
}

void lane_free(Lane *lane) {
    g_autoptr(GError) why = NULL;
    error_failure(&why, "The league is stopping.");
    close_runner(lane, why);
    g_clear_error(&lane->failure);
    g_ptr_array_unref(lane->bots);
    g_ptr_array_unref(lane->games);
    event_free(lane->changing);
    event_free(lane->slowing);
    event_free(lane->idling);
    g_free(lane);
}

static void hand_to_runner(LoadedBot *loaded) {
    Lane *lane = loaded->lane;
    if (loaded->bot && (lane->runner || open_runner(lane, &loaded->error)) &&
        lane->runner->add_bot(lane->runner, loaded->bot, &loaded->error))
        g_ptr_array_add(lane->bots, loaded);
    tell_of_change(lane);
}

static void open_files(void *task) {
    LoadedBot *loaded = task;
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    const LeagueBase *base = loaded->lane->base;
    // A version that was accepted still plays after the limit has been lowered.
    size_t most = MAX(league_limits_upload_bytes(base->limits), upload_size(loaded->files));
    g_autoptr(GPtrArray) files = upload_unpack(loaded->files, most, remarks, &loaded->error);
    if (files)
        loaded->bot =
            delivery_open(files, base->setup->game, loaded->folder, remarks, &loaded->error);
}

static void on_files_open(void *task) {
    LoadedBot *loaded = task;
    g_clear_pointer(&loaded->files, g_ptr_array_unref);
    if (loaded->is_unloaded)
        lane_unload(loaded);
    else
        hand_to_runner(loaded);
}

LoadedBot *lane_load_files(Lane *lane, GPtrArray *files) {
    LoadedBot *loaded = g_new0(LoadedBot, 1);
    loaded->lane = lane;
    if ((loaded->folder = workspace_claim(&loaded->error))) {
        loaded->files = g_ptr_array_ref(files);
        background_run(lane->base->background, open_files, on_files_open, loaded);
    } else {
        tell_of_change(lane);
    }
    return loaded;
}

LoadedBot *lane_load_named(Lane *lane, const char *argument) {
    LoadedBot *loaded = g_new0(LoadedBot, 1);
    loaded->lane = lane;
    loaded->bot = bot_open(argument, lane->base->setup->game, &loaded->error);
    hand_to_runner(loaded);
    return loaded;
}

void lane_unload(LoadedBot *loaded) {
    if (!loaded)
        return;
    loaded->is_unloaded = true;
    if (loaded->files)
        return;
    Lane *lane = loaded->lane;
    if (g_ptr_array_remove_fast(lane->bots, loaded))
        lane->runner->drop_bot(lane->runner, loaded->bot);
    clock_arm(lane->idling, IDLE_LANE_MS);
    bot_free(loaded->bot);
    workspace_release(loaded->folder);
    g_clear_error(&loaded->error);
    g_free(loaded);
}

const Bot *loaded_bot(const LoadedBot *loaded) {
    return loaded->files || loaded->error ? NULL : loaded->bot;
}

const GError *loaded_bot_error(const LoadedBot *loaded) {
    return loaded->files ? NULL : loaded->error;
}

bool loaded_bot_cannot_run(const LoadedBot *loaded) {
    return loaded->cannot_run;
}

int lane_games(const Lane *lane) {
    return (int)lane->games->len;
}

static int64_t ms_until_slow(const Lane *lane, int index) {
    return ((LaneGame *)lane->games->pdata[index])->started_ms + SLOW_GAME_MS - clock_now_ms();
}

// The games are in the order in which they began.
int lane_slow_games(const Lane *lane) {
    int slow = 0;
    while (slow < lane_games(lane) && ms_until_slow(lane, slow) <= 0)
        slow++;
    return slow;
}

bool lane_has_place(Lane *lane) {
    int slow = lane_slow_games(lane);
    if (lane->failure || lane_games(lane) >= lane->options.places)
        return false;
    if (lane_games(lane) - slow < lane->options.quick_places)
        return true;
    clock_arm(lane->slowing, ms_until_slow(lane, slow) + 1);
    return false;
}

bool lane_play(Lane *lane, const Job *job, LaneGameOver *over, void *context) {
    if (!lane_has_place(lane) || !lane->runner->has_room(lane->runner, job))
        return false;
    LaneGame *game = g_new(LaneGame, 1);
    *game = (LaneGame){*job, clock_now_ms(), over, context};
    game->job.number = ++lane->last_number;
    g_ptr_array_add(lane->games, game);
    lane->runner->submit(lane->runner, &game->job);
    return true;
}
