// Finds the habit in a player's throws that is least likely to be chance.
#pragma once

#include "bot/strategies/rps/round.h"

// In some situation, such as after a loss, the player favours one answer, such as repeating.
typedef struct {
    int family, situation, answer; // for the functions below
    int times, of;
} Habit;

// False if dice could well have made every habit that was tried.
bool habit_find(const RpsRound *rounds, int count, Habit *habit);
// The throw that the habit calls for in that round, or MOVE_REFUSED in another situation.
Move habit_throw(const Habit *habit, const RpsRound *rounds, int round);
// Such as "After a loss you repeated your throw". The caller frees it.
char *habit_describe(const Habit *habit);
