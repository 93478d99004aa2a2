// What this client knows of one match, whether it plays, watches or replays it.
#pragma once

#include "client/message.h"
#include "common/rules/game.h"

// Read it freely; only the functions below change it.
typedef struct {
    const Game *game;
    Parlor__Table *table;
    Settings *settings;
    int seats;
    char *names[MAX_SEATS];               // plain, and all different; "" while the seat is open
    Parlor__State *states[MAX_SEATS + 1]; // see match_state
    const Parlor__State *latest;          // of any seat; NULL before the first
    int64_t latest_ms;                    // when it came
    Parlor__Result *result;               // NULL until the end; else it has every seat
    SeatSet mine;
    SeatSet waiting; // the seats whose move is missing
    SeatSet sent;    // our seats whose move is on its way or accepted
} Match;

typedef enum {
    NEWS_NONE, // the message is not about this match, or makes no sense
    NEWS_TABLE,
    NEWS_STATE,
    NEWS_MOVED,
    NEWS_RESULT,
    NEWS_CHAT,
    NEWS_ERROR,
} News;

Match *match_new(const Parlor__Table *table, GError **error);
// From the answer to a wish, which may be a refusal.
Match *match_from_answer(const ServerMessage *answer, GError **error);
void match_free(Match *match);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Match, match_free)

News match_take(Match *match, const ServerMessage *message);
// For those who make up the news themselves. Each returns whether it made sense.
bool match_take_state(Match *match, const Parlor__State *state);
bool match_take_result(Match *match, const Parlor__Result *result); // NULL takes it back

void match_mark_sent(Match *match, int seat, bool sent);
// After a reconnection nothing is known to have arrived.
void match_forget_sent(Match *match);

// The latest for a seat or SPECTATOR, or NULL. Its view is of the match's game.
const Parlor__State *match_state(const Match *match, int seat);
const void *match_view(const Match *match, int seat);
// The view in any State; NULL if it has none of this game.
const void *match_unwrap(const Match *match, const Parlor__State *state);
// Whether every seat of ours has had its State for the latest step.
bool match_is_settled(const Match *match);
// The first of our seats, or SPECTATOR.
int match_first_seat(const Match *match);
// Our seats that must move and have not.
SeatSet match_due(const Match *match);
bool match_is_hot_seat(const Match *match);
bool match_is_paced(const Match *match);
SeatSet match_people(const Match *match);
int match_open_seats(const Match *match);
// Why the seat is out, or "".
const char *match_fault(const Match *match, int seat);
// The time to the tick or the seat's timeout, or -1 with no clock.
int match_clock_ms(const Match *match, int seat);
// The time until the first paced tick begins; 0 after that.
int match_countdown_ms(const Match *match);

static inline int first_seat_of(SeatSet set) {
    return set ? __builtin_ctz(set) : SPECTATOR;
}
