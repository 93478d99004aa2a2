// A match in play: moves, ticks, and seats going out.
#pragma once

#include "server/match/match_index.h"

// Whether the match waits for that seat's move for that turn.
bool turns_is_due(const Match *match, int seat, uint32_t turn);
// Takes a move that is due and legal. If it is not, nothing happens.
bool turns_take_move(MatchIndex *matches, Client *client, const Parlor__Move *move);
// Does nothing if the seat is no longer in play.
void turns_put_out(MatchIndex *matches, Match *match, int seat, Fault fault, const char *detail);
// Ends a deserted match, with no winner.
void turns_abandon(MatchIndex *matches, Match *match);
// For a paced match, and a legal move.
void turns_steer(Match *match, int seat, Move move, bool once);
void turns_tick(MatchIndex *matches, Match *match);
// Ends it with no winner and no ratings. `reason` is ABORTED or ENDED_BY_HOST.
void turns_call_off(MatchIndex *matches, Match *match, Parlor__Unrated reason);
