// The games of a match, competition or tournament, as statistics read them from whoever keeps them.
#pragma once

#include "common/rules/game.h"

// What a game counts for: its points, or their share of the map's ceiling.
typedef enum {
    MEASURE_SCORE,
    MEASURE_SHARE,
    MEASURE_COUNT,
} Measure;

typedef struct {
    int entrant;
    bool fills_in; // it only makes a group whole, and its result does not count
    bool has_fault;
    int errors; // moves lost to an error
    int rank;   // from 1
    double score;
} SeatResult;

// A deal is one draw of a game's luck. The same map and deal is the same luck for all who play it,
// unless pairings have their own deals.
typedef struct {
    int map, deal;  // both count from 0
    double ceiling; // the most that a seat can score; 0 in a game whose maps have none
    int seat_count;
    SeatResult seats[MAX_SEATS];
} GameResult;

// Plain data. A game without maps has one all the same.
typedef struct {
    size_t entrant_count, map_count, game_count;
    Measure rank_by; // the share only where maps have a ceiling
    bool pairings_have_own_deals;
    bool fewer_is_better;
    bool has_fixed_sum; // the seats of a game share its points, so no mean can be above their sum
    // False for a game that has no result yet.
    bool (*read)(const void *context, size_t index, GameResult *game);
    const void *context;
} Results;

typedef struct {
    int games;
    double score;
    double share; // 0 without a ceiling
} MeanScore;

// "score" or "share".
const char *measure_name(Measure measure);
// In any letter case. MEASURE_COUNT if there is no such measure.
Measure measure_from_name(const char *name);

// The seat's score as a share of the ceiling; 0 without one.
double results_share(const GameResult *game, int seat);
// 1 for a seat that won alone, a part of 1 for each that shares first place, and otherwise 0.
double results_win_share(const GameResult *game, int seat);

// Tables with a row for each entrant, which the caller frees. The columns are the maps, or the
// rivals in games of two seats.
MeanScore *results_by_map(const Results *results);
MeanScore *results_by_rival(const Results *results);
