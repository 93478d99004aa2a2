// What parlor-bot prints about its matches.
#pragma once

#include "bot/holder.h"

typedef struct {
    int matches;
    int won, tied, lost, faults;
    double score;
} Tally;

void tally_add(Tally *tally, const Parlor__Result *result, const SeatReport *reports);

void tally_print_seated(const Parlor__Table *table);
void tally_print_result(const Parlor__Result *result);
// Why our own seats are out, on stderr.
void tally_print_faults(const Parlor__Result *result, const SeatReport *reports);
// Nothing unless there were several matches.
void tally_print_total(const Tally *tally);
