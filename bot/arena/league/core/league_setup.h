// What a league plays: its game, maps, settings and the bots to beat.
#pragma once

#include "bot/arena/contest/contest.h"
#include "bot/arena/league/core/league_json.h"

// As on the command line. What is NULL or 0 was not given.
typedef struct {
    const Game *game;
    char **bots, **maps, **hidden_maps, **settings;
    int games;
} SetupArguments;

// Plain data that it owns.
typedef struct {
    const Game *game;
    Contest *open;   // the public maps, and as entrants the bots to beat; it has no matchups
    Contest *hidden; // the hidden maps alone; NULL if the public ones decide
    int seats;
    int given_games; // 0 for the default
    int deals;       // that a version plays on each map
} LeagueSetup;

// What is not given stays as in `kept`, which is from league_setup_describe, or NULL.
LeagueSetup *league_setup_new(const SetupArguments *arguments, const json_t *kept, GError **error);
void league_setup_free(LeagueSetup *setup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LeagueSetup, league_setup_free)

// By which it can be opened again, from any folder. The caller frees it.
char *league_setup_bot_argument(const Entrant *bot_to_beat);
// All of it, with the hidden maps.
json_t *league_setup_describe(const LeagueSetup *setup);
// The text of a map, or NULL if each deal draws its own. The caller frees it.
char *league_setup_fixed_map(const LeagueSetup *setup, const ContestMap *map);
// By its label; -1 if there is no such public map.
int league_setup_find_map(const LeagueSetup *setup, const char *label);
