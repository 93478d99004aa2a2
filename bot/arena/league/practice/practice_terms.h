// What a try or a comparison is played on and against, as a student's request gives it.
#pragma once

#include "bot/arena/league/play/league_base.h"

enum {
    ANY_MAP = -1,
    DRAWN_MAP = -2,
};

// Plain data that it owns.
typedef struct {
    int map;         // among the public ones, or one of those two
    Settings *drawn; // with DRAWN_MAP
    char *opponent;  // a built-in bot's name and nothing else; NULL in a game for one
    char *deal;      // as given, or else a new one
    int seat;
} PracticeTerms;

bool practice_terms_read(PracticeTerms *terms, const LeagueSetup *setup, const json_t *request,
                         GError **error);
void practice_terms_clear(PracticeTerms *terms);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PracticeTerms, practice_terms_clear)

// With ANY_MAP, the games take the public maps in turn. The label is NULL for a drawn map.
const Settings *practice_terms_settings(const PracticeTerms *terms, const LeagueSetup *setup,
                                        int game, const char **label);
