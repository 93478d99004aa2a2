// The one place where matches are made, started, ended and cancelled. A match that is played to
// its end joins match_index_ended, so what follows from its result can share its commit.
#pragma once

#include "server/match/match_index.h"

typedef struct {
    Settings *settings; // checked already; the match takes them
    int seat_count;
    Occupant occupants[MAX_SEATS];
    const Seed *seed; // NULL draws one
    Client *creator;  // NULL if the server makes it; otherwise it counts against that address
    bool unlisted, bots_only, clients_keep_time;
} MatchPlan;

// The index owns the match. Nobody is told of it until lifecycle_start_if_full.
Match *lifecycle_create(MatchIndex *matches, const MatchPlan *plan);
// Call after seats have been taken: tells the table, and starts the match if none is open. For
// `asker`, which may be NULL, the Table answers the request in hand.
void lifecycle_start_if_full(MatchIndex *matches, Match *match, const Client *asker);
// Goes on with a match from before a restart, with all its seats away. False if it is not sound.
bool lifecycle_resume(Match *match);
// Call after a turn has been applied: begins the next, or ends the match.
void lifecycle_next_turn(MatchIndex *matches, Match *match);
// Sends the last States and the Result of each match whose end is now on the disk. Only those wait:
// the members' other matches go on meanwhile.
void lifecycle_tell_results(MatchIndex *matches);

// For a match that has not started. It is cancelled too if nobody is left to wait for it.
void lifecycle_vacate(MatchIndex *matches, Match *match, SeatSet seats);
// Takes away seats of a challenge or rematch, and starts it if the rest are taken. With too few
// left it is cancelled, and says that their players `did` so: "declined", say.
void lifecycle_go_on_without(MatchIndex *matches, Match *match, SeatSet seats, const char *did);
void lifecycle_cancel(MatchIndex *matches, Match *match);
