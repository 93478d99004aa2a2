// Takes a leaderboard game that has been played into its contender and the store.
#pragma once

#include "bot/arena/league/play/contender.h"

typedef struct {
    int game; // among the contender's
    int seat;
    int64_t rival_key, rival_id; // 0 without a rival
} LadderPlace;

// If the store fails, the result still counts until the league stops, and is then played again.
void ladder_result_take(const LeagueBase *base, Contender *contender, const LadderPlace *place,
                        const Job *job, const JobResult *result);
