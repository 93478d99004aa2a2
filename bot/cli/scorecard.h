// What parlor-bot prints about its matches.
#pragma once

#include "bot/runtime/bot_host.h"

typedef struct {
    int matches;
    int won, tied, lost, faults;
    double score;
} Scorecard;

void scorecard_add(Scorecard *scorecard, const Parlor__Result *result, const SeatReport *reports);

void scorecard_print_seated(const Parlor__Table *table);
void scorecard_print_result(const Parlor__Result *result);
// Why our own seats are out, on stderr.
void scorecard_print_faults(const Parlor__Result *result, const SeatReport *reports);
// Nothing unless there were several matches.
// Its code while it goes on, and at its end the winner and the bot's place.
void scorecard_print_tournament(const Parlor__Tournament *tournament);
void scorecard_print_total(const Scorecard *scorecard);
