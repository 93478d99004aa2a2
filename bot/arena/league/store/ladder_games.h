// The leaderboard's games in the store: every result, and a few games that can be watched.
#pragma once

#include "bot/arena/league/store/members.h"

// One game, as it counts for its contender. It does not count for the rival.
typedef struct {
    int64_t rival; // the contender's id, or 0
    double score, rival_score, ceiling;
    int errors;
    uint8_t rank, rival_rank; // from 1; 0 if it has not been played
    uint8_t fault;
} LadderResult;

// `results` has room for `deals` on each of the contest's maps, in the order of deal and then map.
bool ladder_games_load(Store *store, int64_t contender, const Contest *maps, int deals,
                       LadderResult *results, GError **error);
bool ladder_games_save(Store *store, int64_t contender, const ContestMap *map, int deal,
                       const LadderResult *result, GError **error);

// `summary` is a row of `kept_games` in docs/league-api.md, and `game` a game without its track.
bool ladder_games_keep(Store *store, int64_t version, const json_t *summary, const json_t *game,
                       const Record *record, GError **error);
// The summaries, each with its id.
json_t *ladder_games_list_kept(Store *store, int64_t version, GError **error);
// Only one of that member's own.
json_t *ladder_games_read_kept(Store *store, const Member *member, int64_t id, Record **record,
                               GError **error);
// After the maps or settings have changed.
bool ladder_games_forget_kept(Store *store, GError **error);
