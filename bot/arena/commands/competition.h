// Holds a competition in its folder: plays the games that are missing, and writes the results.
#pragma once

#include "bot/arena/contest/contest.h"

typedef struct {
    const char *out;
    const char *seed;    // NULL for the folder's, or else a new one
    const Contest *kept; // the folder's last run, to tell what has changed; may be NULL
    const bool *again;   // for each entrant, whether its games are played again
    int jobs;            // 0 for one for each processor
    const char *queue;   // NULL plays on this machine
    bool no_tls;
    bool erases_former_entrants; // their games are removed, and not set aside
} CompetitionOptions;

// The contest has its entrants and maps, and has passed formats_check. The sandbox that this
// opens, if any, must outlive it.
bool competition_hold(Contest *contest, const CompetitionOptions *options, Sandbox **sandbox,
                      GError **error);
