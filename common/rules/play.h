// One game in progress: the rules' state, the moves held back for this turn, and the events so
// far. The server and every replay go through it, so a record always replays as it was played.
#pragma once

#include "common/rules/settings.h"
#include "parlor.pb-c.h"

enum {
    EVENT_BYTES = 2
};

typedef struct Play Play;

// The settings must be resolved, and the number of seats within the game's range.
Play *play_new(const Settings *settings, int seats, const Seed *seed);
void play_free(Play *play);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Play, play_free)

const Game *play_game(const Play *play);
int play_seats(const Play *play);
// The rules' own state, for the game's functions.
const void *play_rules_state(const Play *play);
// Turns applied so far.
uint32_t play_step(const Play *play);
// The times that this seat has been asked to move, the present one included.
uint32_t play_turn(const Play *play, int seat);
// Those that it answered with a legal move.
uint32_t play_moves_made(const Play *play, int seat);
bool play_is_abandoned(const Play *play);
// The seats whose move for this turn is still missing.
SeatSet play_waiting(const Play *play);
// Those of them that the latest turn did not find waiting already, which only own pace allows.
SeatSet play_newly_asked(const Play *play);
// Whether the turn can be applied: all its moves are in or, at each seat's own pace, any is.
bool play_can_advance(const Play *play);
// The seats that can still be put out.
SeatSet play_in_play(const Play *play);
bool play_is_over(const Play *play);
Fault play_fault(const Play *play, int seat);

// Reads a waiting seat's answer, in any letter case. On MOVE_REFUSED, `why` is a static sentence.
Move play_read_move(const Play *play, int seat, const char *text, const char **why);
// Whether this is the seat's latest accepted move, sent again for the same turn.
bool play_is_repeat(const Play *play, int seat, uint32_t turn, const char *text);

// Holds back a waiting seat's legal move.
void play_move(Play *play, int seat, Move move);
// Remembers how that move was spelled, so that play_is_repeat knows it after the turn too.
void play_note_spelling(Play *play, int seat, const char *text);
// A waiting seat missed a paced tick.
void play_miss(Play *play, int seat);
// Puts a seat that is in play out. After a program's fault the others still finish the turn, so
// the result does not depend on which of two failing programs is noticed first.
void play_out(Play *play, int seat, Fault fault);
// Everybody in play has left. The turn, once applied, ends the game with all ranks equal.
void play_abandon(Play *play);
// Applies the turn, which play_can_advance must allow.
void play_advance(Play *play);

// Applies one recorded event, or returns false if it could not have happened now.
bool play_event(Play *play, const uint8_t event[EVENT_BYTES]);
bool play_event_ends_turn(const uint8_t event[EVENT_BYTES]);
bool play_event_is_move_by(const uint8_t event[EVENT_BYTES], int seat);
const GByteArray *play_events(const Play *play);
// Catches up with a list of events that starts with the play's own, stopping at the given step.
bool play_follow(Play *play, const uint8_t *events, size_t size, uint32_t until_step);

// Both may point into the scratch and the play, until either changes.
const ProtobufCMessage *play_view(const Play *play, int seat, Scratch *scratch);
// A State without its match, clock and view.
Parlor__State play_state_head(const Play *play, int seat, Scratch *scratch);
// A State with its view.
Parlor__State *play_state(const Play *play, int seat, Scratch *scratch);

// Appends a line, with no newline, on the turn last applied; nothing if no move was made in it.
void play_narrate(const Play *play, const char *const *names, GString *line);

// Once over: an Outcome for each seat, in the scratch, without name and bot. It has a detail only
// for a fault that the rules found.
Parlor__Outcome **play_outcomes(const Play *play, Scratch *scratch);
