// Plays the games that students ask for, in a lane of their own so that the leaderboard never holds
// them up. Tries go in the order in which they came, and comparisons use what they leave.
#pragma once

#include "bot/arena/league/play/lane.h"

typedef struct Practice Practice;
typedef struct PracticeGame PracticeGame;

// The settings and texts are copied. The bots must stay until the game is over or given up.
typedef struct {
    int64_t owner;
    bool can_wait;
    const LoadedBot *bot, *opponent; // NULL for no opponent
    const char *opponent_name;
    const Settings *settings;
    const char *deal;
    int seat;
    // From the loop. With an error, which is a refusal, the job may be NULL.
    LaneGameOver *over;
    void *context;
} PracticeWish;

Practice *practice_new(const LeagueBase *base);
// After its bots, and after its games have been given up.
void practice_free(Practice *practice);
Lane *practice_lane(const Practice *practice);

// The game lives until `over` is called, or it is given up.
PracticeGame *practice_play(Practice *practice, const PracticeWish *wish);
bool practice_game_has_begun(const PracticeGame *game);
void practice_game_give_up(PracticeGame *game);
