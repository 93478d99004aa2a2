// What every rps bot needs: the round just played, and a fair choice among equals.
#pragma once

#include "bot/strategies/strategy.h"
#include "common/games/rps/rules.h"

typedef struct {
    Move mine, theirs;
} RpsRound;

// False before the first reveal, and if the view's throws are not throws.
bool rps_last_round(const Question *question, RpsRound *round);

// What beats the throw with the highest count; at random among ties.
Move rps_beat_commonest(const int counts[RPS_THROWS], Random *dice);
