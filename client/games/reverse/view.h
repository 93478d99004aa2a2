// What both drawings read from a reverse view.
#pragma once

#include "reverse.pb-c.h"

// All zeros for a seat that the view, which may be NULL, does not have.
const Parlor__ReverseRacer *reverse_view_racer(const Parlor__ReverseView *view, int seat);
// From the view or else the solver, which may take a third of a second; 0 if it is not known.
int reverse_view_fewest(const Parlor__ReverseView *view);
