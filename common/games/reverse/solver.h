// Finds the fewest moves that sort a list, within a budget of work.
#pragma once

#include "common/games/reverse/list.h"

// A budget counts the lists looked at, so the same call always gives the same answer.
enum {
    REVERSE_QUICK_BUDGET = 15000,     // about a millisecond; enough for every list of nine
    REVERSE_PATIENT_BUDGET = 5000000, // about a third of a second
};

enum {
    REVERSE_MAX_PLAN = 2 * REVERSE_MAX_SIZE // two moves can put any number in its place
};

typedef struct {
    int length;
    uint8_t moves[REVERSE_MAX_PLAN];
} ReversePlan;

// Fills in a shortest plan, or returns false if the budget runs out first.
bool reverse_solve(const ReverseList *list, int64_t budget, ReversePlan *plan);
// Replaces a plan that sorts the list by a shorter one, if the budget finds one. Returns whether
// the plan is now known to be a shortest.
bool reverse_shorten(const ReverseList *list, int64_t budget, ReversePlan *plan);
