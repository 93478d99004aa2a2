// A short plan for any list, in a time that depends only on its size.
#pragma once

#include "common/games/reverse/solver.h"

enum {
    REVERSE_MAX_BEAM = UINT16_MAX
};

// After each move, it keeps the `width` lists that look nearest to order. A beam too narrow to get
// anywhere gives REVERSE_MAX_PLAN moves that leave the list unsorted.
ReversePlan reverse_beam_search(const ReverseList *list, int width);
