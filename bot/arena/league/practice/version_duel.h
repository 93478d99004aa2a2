// A comparison of two of a student's bots: each plays the same deals, and the standings decide.
#pragma once

#include "bot/arena/league/practice/practice.h"
#include "bot/arena/league/practice/practice_terms.h"

typedef struct VersionDuel VersionDuel;

typedef struct {
    GPtrArray *files;
    int version; // 0 for files that are none
} DuelSide;

// It begins at once, and takes over what is in the terms.
VersionDuel *version_duel_new(const LeagueBase *base, Practice *practice, int64_t member,
                              const DuelSide sides[2], PracticeTerms *terms);
void version_duel_free(VersionDuel *duel);

// A comparison as in docs/league-api.md.
json_t *version_duel_describe(const VersionDuel *duel);
