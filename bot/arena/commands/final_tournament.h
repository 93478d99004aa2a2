// A final as a tournament of heats, whose standings the server keeps and shows.
#pragma once

#include "bot/arena/contest/contest.h"
#include "common/session/link.h"

// A Tournament answers each of these.
void final_tournament_create(Link *link, const Contest *contest);
void final_tournament_plan_heat(Link *link, const char *code, const Contest *contest,
                                size_t number);
