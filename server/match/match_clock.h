// A match's time: move clocks, paced ticks, and the grace for seats that are away. It only
// reports deadlines, and sets the match's alarm for the nearest; timeouts.h enforces them.
#pragma once

#include "server/match/match.h"

// Reads the settings of a match that has started, or has been restored.
void match_clock_start(Match *match);
void match_clock_begin_turn(Match *match);
// Takes a move's overtime out of the seat's bank. Returns whether there was any.
bool match_clock_charge(Match *match, int index);
// Call when a seat's player has gone: the clocks stop if it was the last.
void match_clock_seat_lost(Match *match);
// For a turn that can be applied: whether it must wait, as a tick does.
bool match_clock_hold_turn(Match *match);
// Call when a seat's player has come back.
void match_clock_seat_returned(Match *match, int index);
// Moves every deadline, after a pause that was the server's fault.
void match_clock_give_back(Match *match, int64_t pause_ms);
// Sets the alarm; call after anything that can bring a deadline nearer.
void match_clock_update(Match *match);

uint32_t match_clock_left_ms(const Match *match, int seat);
// Until the first seat that has been warned is out; 0 if there is none.
uint32_t match_clock_warning_left_ms(const Match *match);

// These are INT64_MAX where there is no such deadline.
int64_t match_clock_move_deadline(const Match *match, int index);
int64_t match_clock_grace_deadline(const Match *match, int index);
int64_t match_clock_tick_deadline(const Match *match);
// When a seat becomes idle, or after a claim, when it is out.
int64_t match_clock_idle_deadline(const Match *match, int index);
// Of the seats that are kept for somebody.
int64_t match_clock_invitation_deadline(const Match *match);
// Of a table that nobody waits at.
int64_t match_clock_cancel_deadline(const Match *match);
