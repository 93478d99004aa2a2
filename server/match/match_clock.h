// A match's time: move clocks, paced ticks, and the grace for seats that are away.
#pragma once

#include "server/match/match.h"

// Reads the settings of a match that has started, or has been restored.
void clocks_start(Match *match);
void clocks_begin_turn(Match *match);
// Takes a move's overtime out of the seat's bank.
void clocks_charge(Match *match, int index);
// Call when a seat's holder has come back.
void clocks_seat_returned(Match *match, int index);
// Moves every deadline, after a pause that was the server's fault.
void clocks_give_back(Match *match, int64_t pause_ms);
// Arms the timer; call after anything that can bring a deadline nearer.
void clocks_update(Match *match);

uint32_t clocks_left_ms(const Match *match, int seat);
