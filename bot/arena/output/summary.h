// A contest's results for the terminal.
#pragma once

#include <stdio.h>

#include "bot/arena/contest/contest_standings.h"

// The table of a match, or the standings of a competition, on stdout.
void summary_print_table(const Contest *contest, const Placing *placings);
// Each entrant's faults by kind, with the cause of the first.
void summary_print_faults(const Contest *contest, FILE *to);
// The warnings and what was skipped, on stderr.
void summary_print_notes(const Contest *contest);
void summary_print_report_path(const char *folder);

// "1 game" or "2 games", in a buffer that lives to the end of the block.
#define COUNTED(count, noun) summary_counted((char[48]){0}, 48, (size_t)(count), noun)
const char *summary_counted(char *buffer, size_t size, size_t count, const char *noun);
