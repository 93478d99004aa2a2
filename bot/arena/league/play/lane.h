// A runner for a service: it starts when it is needed, ends when it has been idle, and starts
// afresh after a failure. Each kind of game has a lane of its own, so none waits behind another.
#pragma once

#include "bot/arena/league/play/league_base.h"

typedef struct Lane Lane;
// A bot in one lane.
typedef struct LoadedBot LoadedBot;

typedef struct {
    // Games at once. Only `quick_places` of them may be younger than SLOW_GAME_MS: those keep the
    // processors busy, and the slow ones then hold nobody up.
    int places, quick_places;
    bool is_for_workers;
    // From the loop: there may be room, or a bot may have been loaded or have failed.
    void (*changed)(void *context);
    void *context;
} LaneOptions;

// Once for each game, with either a result or the machine's failure.
typedef void LaneGameOver(void *context, const Job *job, const JobResult *result,
                          const GError *error);

Lane *lane_new(const LeagueBase *base, const LaneOptions *options);
// After its bots. Games that are still out end with an error.
void lane_free(Lane *lane);

// Uploaded files, which only ever run in the sandbox.
LoadedBot *lane_load_files(Lane *lane, GPtrArray *files);
// What the organiser named, or a built-in bot. Never pass it a student's text.
LoadedBot *lane_load_named(Lane *lane, const char *argument);
// Its games that are out still finish. It takes NULL too.
void lane_unload(LoadedBot *loaded);

// NULL while it is being loaded, and if it has failed.
const Bot *loaded_bot(const LoadedBot *loaded);
// NULL unless it has failed, which is for good. An ERROR_USAGE says that the files are no bot.
const GError *loaded_bot_error(const LoadedBot *loaded);
// Whether it failed as this machine cannot run it, as when its language is not installed.
bool loaded_bot_cannot_run(const LoadedBot *loaded);

int lane_games(const Lane *lane);
int lane_slow_games(const Lane *lane);
bool lane_has_place(Lane *lane);
// False if there is no room for this job yet. Its bots are from loaded_bot.
bool lane_play(Lane *lane, const Job *job, LaneGameOver *over, void *context);
