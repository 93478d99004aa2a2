// The routes that are about the league as a whole.
#pragma once

#include "bot/arena/league/api/api.h"

// For Api.description. It tells nothing of the hidden maps but their number.
json_t *league_routes_describe(const LeagueBase *base);

void league_routes_welcome(const Call *call);
void league_routes_join(const Call *call);
void league_routes_about(const Call *call);
void league_routes_standings(const Call *call);
void league_routes_events(const Call *call);
