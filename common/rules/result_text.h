// A finished game in words. Every screen shows these, and words no result for itself.
#pragma once

#include "common/rules/play.h"

// `outcomes` are the play's, with names. `piloted` are the seats for which the autopilot has moved.
// The text is in the scratch.
Parlor__ResultText *result_text_of(const Play *play, Parlor__Outcome *const *outcomes,
                                   SeatSet piloted, Scratch *scratch);
// What a seat with the fault of this name did, to follow its name: "ran out of time".
const char *result_text_fault(const char *fault);
