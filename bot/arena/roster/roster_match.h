// Tells whose each hand-in is. It never guesses between namesakes.
#pragma once

#include "bot/arena/roster/roster.h"

typedef struct {
    const char *name;
    const char *id; // may be NULL
} HandInLabel;

// For each row of the roster, the index of its hand-in, or -1. Ids count first, then names in any
// order and spelling of their words. All the members of a group that is named by their ids get
// its index. The caller frees the array.
int *roster_match(const GPtrArray *roster, const HandInLabel *hand_ins, int count);

// Fails if a hand-in has one row's id and clearly another row's name, as when the roster only
// numbers its rows, or has another system's ids.
bool roster_match_check(const GPtrArray *roster, const HandInLabel *hand_ins, int count,
                        GError **error);
