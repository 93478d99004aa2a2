// One line of the leaderboard: a bot to beat, or a student with the version that counts. It lists
// the games that it is to play, deal by deal on every map.
#pragma once

#include "bot/arena/league/play/lane.h"
#include "bot/arena/league/store/ladder_games.h"

typedef enum {
    LANE_OF_PROGRAMS,
    LANE_OF_BUILT_INS, // games with nothing else in them
    LANE_OF_WORKERS,
    LANE_COUNT,
} LaneKind;

enum {
    NO_VERDICT = -1
};

// As far as its games have shown, the best first.
typedef enum {
    SPEED_QUICK,
    SPEED_UNKNOWN,
    SPEED_SLOW,
} Speed;

typedef struct Contender Contender;

typedef struct {
    Contender *rival; // the one that it should meet now; the result may be against an earlier one
    uint64_t draw;    // that rival's number in the draw for this game
    bool is_out_here, is_out_with_workers;
} PlannedGame;

// Plain data, for this folder.
struct Contender {
    int64_t key; // lasts from version to version: the member's id, or negative for a bot to beat
    int64_t id;  // the version's, or else the key
    const Member *member;
    const Entrant *bot_to_beat;
    int verdict; // of the version's check

    int game_count, played;
    LadderResult *results;
    PlannedGame *plans;
    bool is_settled; // it is known to have no game left
    bool is_in_draw; // others may meet it
    bool has_new_results;
    LoadedBot *loaded[LANE_COUNT];

    int games_out, games_out_as_rival; // on this machine, of any of its versions
    double urgency;                    // from 0, where its place is clear, to 1
    double used_ms;                    // of the machine's time, fading
    int64_t used_at_ms;
    Speed speed;

    int failures; // of the machine, in a row
    int64_t resting_until_ms;
    char *cannot_run; // why, or NULL
};

Contender *contender_new(const LeagueBase *base, const Member *member, const Entrant *bot_to_beat);
void contender_free(Contender *contender);

// Reads the version that counts and its results. After an error it has none.
bool contender_load(Contender *contender, const LeagueBase *base, GError **error);
void contender_unload_bots(Contender *contender);

const char *contender_name(const Contender *contender);
bool contender_is_built_in(const Contender *contender);
// Whether it has played enough on every map to be told from others.
bool contender_has_figure(const Contender *contender, const LeagueSetup *setup);
// The game that it should play next, or -1. Workers start from the last, and this machine from the
// first, so that it gets on without them. Slow rivals come last.
int contender_next_game(Contender *contender, const LeagueSetup *setup, bool for_workers);

double contender_used_ms(const Contender *contender, int64_t now_ms);
// Notes a game's time against whichever of the two is likelier to have taken it. The rival may be
// NULL.
void contender_charge(Contender *contender, Contender *rival, int64_t game_ms);
// The machine has failed it, so it waits a while, and longer each time.
void contender_rest(Contender *contender);
