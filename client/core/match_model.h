// What this client knows of one match, whether it plays, watches or replays it.
#pragma once

#include "client/core/server_message.h"
#include "common/rules/game.h"

// Read it freely; only the functions below change it.
typedef struct {
    const Game *game;
    Parlor__Table *table;
    Settings *settings;
    int seats;
    char *names[MAX_SEATS];               // plain, and all different; "" while the seat is open
    Parlor__State *states[MAX_SEATS + 1]; // see match_model_state
    const Parlor__State *latest;          // of any seat; NULL before the first
    int64_t latest_ms;                    // when it came
    Parlor__Result *result;               // NULL until the end; else it has every seat
    SeatSet mine;
    SeatSet waiting; // the seats whose move is missing
} MatchModel;

typedef enum {
    CHANGE_NONE, // the message is not about this match, or makes no sense
    CHANGE_TABLE,
    CHANGE_STATE,
    CHANGE_MOVED,
    CHANGE_RESULT,
    CHANGE_CHAT,
    CHANGE_ERROR,
} MatchChange;

MatchModel *match_model_new(const Parlor__Table *table, GError **error);
// From the answer to a TableRequest, which may be a refusal.
MatchModel *match_model_from_answer(const ServerMessage *answer, GError **error);
void match_model_free(MatchModel *match);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MatchModel, match_model_free)

MatchChange match_model_take(MatchModel *match, const ServerMessage *message);
// For those who make up the messages themselves. Each returns whether it made sense.
bool match_model_take_state(MatchModel *match, const Parlor__State *state);
bool match_model_take_result(MatchModel *match, const Parlor__Result *result); // NULL takes it back

// The latest for a seat or SPECTATOR, or NULL. Its view is of the match's game.
const Parlor__State *match_model_state(const MatchModel *match, int seat);
const void *match_model_view(const MatchModel *match, int seat);
// The view in any State; NULL if it has none of this game.
const void *match_model_unwrap(const MatchModel *match, const Parlor__State *state);
// Whether every seat of ours has had its State for the latest step.
bool match_model_is_settled(const MatchModel *match);
// The first of our seats, or SPECTATOR.
int match_model_first_seat(const MatchModel *match);
bool match_model_is_hot_seat(const MatchModel *match);
bool match_model_is_paced(const MatchModel *match);
SeatSet match_model_people(const MatchModel *match);
int match_model_open_seats(const MatchModel *match);
// Why the seat is out, or "".
const char *match_model_fault(const MatchModel *match, int seat);
// The time to the tick or the seat's timeout, or -1 with no clock.
int match_model_clock_ms(const MatchModel *match, int seat);
// The time until the first paced tick begins; 0 after that.
int match_model_countdown_ms(const MatchModel *match);

static inline int first_seat_of(SeatSet set) {
    return set ? __builtin_ctz(set) : SPECTATOR;
}
