// The interface between a game's rules and everything else. Rules touch no I/O, clock or global.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "common/base/limits.h"
#include "common/base/random.h"
#include "common/base/scratch.h"
#include "common/rules/setting_table.h"

enum {
    SPECTATOR = -1
};

// A bit for each seat.
typedef uint32_t SeatSet;
#define SEAT_BIT(seat) ((SeatSet)1 << (seat))
#define FOR_EACH_SEAT(seat, set)                                                                   \
    for (int seat = 0; (set) >> (seat); (seat)++) /* NOLINT(bugprone-macro-parentheses) */         \
        if ((set)&SEAT_BIT(seat))

// A game's own code for a move, 0 to 255. Records hold these, so a code never changes meaning.
typedef int Move;
enum {
    MOVE_REFUSED = -1,
    MOVE_RESIGN = -2,
    MOVE_NOT_YET = -3, // of a due seat that moves at its own pace
};

// Why a seat is out. Records hold these numbers.
typedef enum {
    FAULT_NONE,
    FAULT_TIMEOUT,
    FAULT_RESIGNED,
    FAULT_LEFT,
    FAULT_CRASHED,
    FAULT_ILLEGAL,
    FAULT_COUNT,
} Fault;

typedef struct {
    double score;
    double tie_break; // between equal scores, the higher is better
    Fault fault;      // only one that the rules themselves find, such as too many moves
    const char *why;  // a static sentence on that fault
} Standing;

// A game whose turns can come as ticks: at a steady pace, whether or not everyone has moved.
// Its moves must be the same on every tick, as a seat may choose one ahead.
typedef struct {
    const char *tick_key;      // the setting for milliseconds a tick, where 0 waits for every move
    const char *countdown_key; // the setting for extra milliseconds before the first tick
    Move missed_move;          // what a seat plays when it misses a tick
} Pacing;

// `state` is the game's own struct. Every turn, the seats in `due` each give a move, and `apply`
// gets them together, so the rules never hold a hidden move.
typedef struct Game {
    const char *name;
    const char *title;
    const char *rules; // for a newcomer: plain ASCII, in lines of at most 72 columns
    int min_seats;
    int max_seats;
    bool fewer_is_better;   // of scores
    bool out_keeps_rank;    // a seat that is out is ranked by its score like the rest
    bool same_view_for_all; // lets the server encode one view for the whole table
    const char *length_key; // the setting that limits its turns; NULL if none does
    const Pacing *pacing;   // NULL if every turn waits for its moves
    // Optional, for a game whose seats cannot affect each other: the setting that, at 1, applies
    // each move as it comes.
    const char *own_pace_key;

    // Optional; ends with an entry whose key is NULL. Read it with settings_entry, which adds
    // move_ms and bank_ms.
    const Setting *settings;
    // Optional; ends with an entry whose name is NULL. The first is the default between people.
    const Preset *presets;
    const ProtobufCMessageDescriptor *view_type;

    // Optional. Checks what the table cannot, and makes settings self-contained with
    // settings_put. Running it again on its own output must change nothing, and whether it passes
    // must not depend on the seats or the seed.
    bool (*resolve)(Settings *settings, int seats, const Seed *seed, GError **error);
    // The settings are resolved; the state keeps no pointer to them.
    void *(*start)(const Settings *settings, int seats, const Seed *seed);
    void (*free)(void *state);

    // The seats that have not finished, been caught or been retired.
    SeatSet (*in_play)(const void *state);
    // The seats that must move now; none once the game is over.
    SeatSet (*due)(const void *state);
    // Fills in at most MAX_LEGAL_MOVES moves for a due seat, and returns their number.
    int (*legal)(const void *state, int seat, Move *moves);
    // `word` is trimmed and in lower case. A refusal points `why` at a static sentence.
    Move (*read_move)(const void *state, int seat, const char *word, const char **why);
    // The static, first spelling of a legal move.
    const char *(*move_text)(Move move);
    // `moves` is indexed by seat, and holds a legal move, or MOVE_NOT_YET, for each due seat.
    void (*apply)(void *state, const Move *moves);
    // The seat is out; this never adds to `due`. Several may be retired on one turn, also after
    // the first has ended the game, and their order must not matter.
    void (*retire)(void *state, int seat);

    // All that a seat, or SPECTATOR, is ever told. It may point into the scratch and the state.
    const ProtobufCMessage *(*view)(const void *state, int seat, Scratch *scratch);
    // Meaningful once the game is over; in a game of `rounds`, the score is also that so far.
    Standing (*standing)(const void *state, int seat);
    // Optional, once the game is over: appends how the seat did in the game's own terms, such as
    // "24 cards to 25". It covers a fault that `standing` finds, and no other.
    void (*summarise)(const void *state, int seat, GString *text);
    // Optional, for a state that has just started: the most that a seat can score on this map,
    // which is above 0. Competitions then rank by the share of it, so that every map counts alike.
    double (*ceiling)(const void *state);
    // Appends one line, with no newline, on the turn that `movers` have just had applied.
    void (*narrate)(const void *state, SeatSet movers, const Move *moves, const char *const *names,
                    GString *line);
} Game;

// "timeout" and so on; "" for FAULT_NONE.
const char *fault_name(Fault fault);
// FAULT_NONE if there is no such fault.
Fault fault_from_name(const char *name);

// Whether the game can be played with that many seats.
bool game_check_seats(const Game *game, int seats, GError **error);
