// Makes a competition's entrants and students of its hand-ins and its roster.
#pragma once

#include "bot/arena/entrants/hand_in_search.h"

// Adds them to the contest in the order of their names, the entrants with their digests. `roster`
// is an array of RosterRow, or NULL. There may be no entrant at all.
bool entrants_find(Contest *contest, char *const *arguments, const SearchOptions *options,
                   const GPtrArray *roster, GError **error);

// Adds the one bot that an archive must hold, with the archive as its source.
bool entrants_add_archive(Contest *contest, char *path, GError **error);

// Fails if there is no entrant, and gives the reasons.
bool entrants_check_any(const Contest *contest, GError **error);
