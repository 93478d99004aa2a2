// A league: its store, the games that it plays, and its site.
#pragma once

#include "bot/arena/league/core/league_setup.h"
#include "bot/arena/league/core/limits.h"
#include "bot/arena/league/store/league_facts.h"
#include "common/http/site_address.h"

typedef struct League League;

// What it points to outlives the league. What is NULL stays as it was last time.
typedef struct {
    const char *folder;
    SetupArguments setup;
    const int64_t *deadline;
    const GPtrArray *roster; // of RosterRow
    const LeagueLimits *limits;
    Sandbox *sandbox;
    int jobs;
    const char *queue; // NULL for no workers
    bool no_tls;
} LeagueOptions;

// Nothing in the folder changes unless this succeeds.
League *league_open(struct event_base *loop, const LeagueOptions *options, GError **error);
// Takes over the listening socket. The address and the names outlive the league.
void league_serve(League *league, const SiteAddress *address, char *const *host_names);
void league_free(League *league);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(League, league_free)

const LeagueFacts *league_facts(const League *league);
const LeagueSetup *league_setup(const League *league);
