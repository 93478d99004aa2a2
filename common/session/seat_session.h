// Plays one seat of one match, for a person or a bot. It sends each move while its turn is due,
// sends it again after a reconnection, sorts out refusals, and catches up on missed turns. It goes
// by the seat's own turns alone, whatever the other seats do meanwhile.
#pragma once

#include "common/rules/game.h"
#include "common/session/catch_up.h"

typedef struct SeatSession SeatSession;

// What a message was to the session.
typedef enum {
    SEAT_NO_REPLY,     // it answers nothing that the session sent
    SEAT_PAST_TURNS,   // it answers a request for missed turns
    SEAT_MOVE_LATE,    // an Error: the turn was over, as when a paced tick comes first
    SEAT_MOVE_REFUSED, // an Error: a person must choose again, and a bot is out
} SeatReply;

// The seat is one that the link holds at that table, however it came by it.
SeatSession *seat_session_new(Link *link, const Parlor__Table *table, int seat);
void seat_session_free(SeatSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeatSession, seat_session_free)

// Offer it every message, until one session has had a reply from it. A refusal names no seat, so
// where a link holds several of a match, any of them may report it, except that a person's
// SEAT_MOVE_REFUSED is always for the seat that moved.
SeatReply seat_session_take(SeatSession *session, const Parlor__ServerMessage *message);
// A short cut, for a State that is known to be this seat's.
void seat_session_take_state(SeatSession *session, const Parlor__State *state);
// Call it from the link's `ready`. The link may be a new one.
void seat_session_reconnected(SeatSession *session, Link *link);

// The server has lost turns that were handed over, and they will come again from the first.
typedef void RewindHandler(void *context);

// From now on the handler gets every turn of the seat, from the first, each once and in order. It
// may move or forfeit. `latest` is the seat's last State, if one has come already.
void seat_session_follow(SeatSession *session, StateHandler *handler, RewindHandler *rewind,
                         void *context, const Parlor__State *latest);
void seat_session_unfollow(SeatSession *session);

// Plays the move, unless that turn has passed or has a move already.
void seat_session_move(SeatSession *session, uint32_t turn, const char *move);
// Where ticks are paced: has the server play the move on the next tick and, unless `once`, on all
// after it, until a move is played. A refusal is reported as a move's.
void seat_session_steer(SeatSession *session, const char *move, bool once);
// The move that the server is to repeat, or "".
const char *seat_session_heading(const SeatSession *session);
// Gives up the seat; `detail` may be NULL. A resignation goes at once. A fault waits until the
// seat is due, so that results repeat. Only the first call counts.
void seat_session_forfeit(SeatSession *session, Fault fault, const char *detail);

// The turn that needs a move from us, or 0.
uint32_t seat_session_open_turn(const SeatSession *session);
// Whether the turn that is due has had our move or forfeit.
bool seat_session_has_answered(const SeatSession *session);
