// What parlor-bot prints about its matches.
#pragma once

#include "bot/runtime/bot_host.h"

typedef struct {
    int matches;
    int won, tied, lost, faults;
    double score;
} MatchTally;

void match_tally_add(MatchTally *tally, const Parlor__Result *result, const SeatReport *reports);

void match_tally_print_seated(const Parlor__Table *table);
void match_tally_print_result(const Parlor__Result *result);
// Why our own seats are out, on stderr.
void match_tally_print_faults(const Parlor__Result *result, const SeatReport *reports);
// Nothing unless there were several matches.
// Its code while it goes on, and at its end the winner and the bot's place.
void match_tally_print_tournament(const Parlor__Tournament *tournament);
void match_tally_print_total(const MatchTally *tally);
