// Finds who has handed in what, among the bots, folders and archives that the organiser names.
#pragma once

#include "bot/arena/contest/contest.h"
#include "bot/arena/hand_ins/submission.h"

typedef struct {
    const char *output_folder; // it is passed over; may be NULL
    bool admits_late;
} SearchOptions;

// An array of Submissions, each with its bot or its reason, which the caller unrefs. What is
// nobody's hand-in is listed in the contest as skipped. Bots that had to be unpacked lie in the
// contest's `unpacked` folder.
GPtrArray *hand_in_search(Contest *contest, char *const *arguments, const SearchOptions *options,
                          GError **error);
