#include "bot/arena/league/league.h"

#include "bot/arena/folder/out_folder.h"
#include "bot/arena/league/api/backup_route.h"
#include "bot/arena/league/api/league_routes.h"
#include "bot/arena/league/api/practice_routes.h"
#include "bot/arena/league/api/review_routes.h"
#include "bot/arena/league/page/league_pages.h"
#include "bot/arena/league/practice/version_duel.h"
#include "bot/arena/league/routes.h"
#include "bot/sandbox/workspace.h"
#include "common/base/error.h"
#include "common/connect/connector.h"

#define SETUP_KEY "setup"
enum {
    BACKGROUND_THREADS = 2
};

struct League {
    LeagueBase base;
    LeagueSetup *setup;
    LeagueFacts facts;
    Api api;
    Site *site;
    char *workspace; // held so that it is not made and removed for every bot
};

static bool has_same(const json_t *one, const json_t *other, const char *key) {
    return json_equal(json_object_get(one, key), json_object_get(other, key));
}

static bool settle_setup(League *league, const SetupArguments *arguments, GError **error) {
    Store *store = league->base.store;
    g_autoptr(json_t) kept = NULL;
    if (!league_store_read_fact(store, SETUP_KEY, &kept, error) ||
        !(league->base.setup = league->setup = league_setup_new(arguments, kept, error)))
        return false;
    contest_set_seed(league->setup->open, league->facts.ladder_seed.digits);
    g_autoptr(json_t) now = league_setup_describe(league->setup);
    if (league->facts.state == LEAGUE_CLOSED && !json_equal(kept, now))
        return error_usage(error,
                           "The league in %s is closed, so what it plays cannot change. Give "
                           "only the game and --out.",
                           league->base.folder);
    return league_store_write_fact(store, SETUP_KEY, now, error) &&
           (!kept || has_same(kept, now, "maps") || ladder_games_forget_kept(store, error));
}

static bool has_results(const char *folder) {
    g_autofree char *results = g_build_filename(folder, LEAGUE_RESULTS_FOLDER, NULL);
    g_autoptr(json_t) standings = out_folder_read(results, OUT_FOLDER_STANDINGS, NULL);
    return standings;
}

static bool settle_facts(League *league, const LeagueOptions *options, GError **error) {
    LeagueFacts changed = league->facts;
    changed.has_roster |= options->roster != NULL;
    if (options->deadline && *options->deadline != changed.typed_deadline)
        changed.deadline = changed.typed_deadline = *options->deadline;
    // Lost results are made again, from the same deals.
    if (changed.state == LEAGUE_CLOSED && !has_results(options->folder))
        changed.state = LEAGUE_CLOSING;
    return league_facts_save(league->base.store, &league->facts, &changed, error);
}

static bool load(League *league, const LeagueOptions *options, GError **error) {
    LeagueBase *base = &league->base;
    return (base->store = league_store_open(options->folder, error)) &&
           league_facts_load(base->store, &league->facts, error) &&
           settle_setup(league, &options->setup, error) && settle_facts(league, options, error) &&
           (base->members = members_load(base->store, league->setup->open, error)) &&
           (!options->roster || members_take_roster(base->members, options->roster, error)) &&
           store_accept(base->store, error) && store_sync(base->store, error);
}

static void on_ladder_changed(void *context) {
    const Api *api = context;
    leaderboard_update_soon(api->board);
    closing_look(api->closing);
}

static bool start(League *league, GError **error) {
    Api *api = &league->api;
    if (!(league->workspace = workspace_claim(error)) ||
        !(api->ladder = ladder_new(api->base, on_ladder_changed, api, error)) ||
        !(api->board = leaderboard_new(api->base, api->ladder, error)))
        return false;
    api->closing = closing_new(api->base, api->ladder, api->board);
    api->practice = practice_new(api->base);
    api->description = league_routes_describe(api->base);
    return true;
}

League *league_open(struct event_base *loop, const LeagueOptions *options, GError **error) {
    g_autoptr(League) league = g_new0(League, 1);
    league->api =
        (Api){.base = &league->base,
              .audience = audience_new(loop),
              .reviews = reviews_new(loop),
              .syncing = background_new(loop, 1),
              .intake = background_new(loop, 1),
              .guesses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
              .tries = g_hash_table_new(NULL, NULL),
              .duels = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)version_duel_free)};
    league->base = (LeagueBase){.loop = loop,
                                .folder = options->folder,
                                .limits = options->limits,
                                .facts = &league->facts,
                                .background = background_new(loop, BACKGROUND_THREADS),
                                .sandbox = options->sandbox,
                                .jobs = options->jobs,
                                .queue = options->queue,
                                .no_tls = options->no_tls,
                                .announce = audience_announce,
                                .audience = league->api.audience};
    return load(league, options, error) && start(league, error) ? g_steal_pointer(&league) : NULL;
}

void league_serve(League *league, const SiteAddress *address, char *const *host_names) {
    league->api.address = address;
    league->site = site_new(league->base.loop, address,
                            &(SiteOptions){.routes = league_route_table,
                                           .context = &league->api,
                                           .limits = &league->base.limits->http,
                                           .host_names = host_names});
    league_pages_add(league->site);
    connector_add_to_site(league->site, address->identity);
}

// Work on other threads ends first, as it comes back to the rest.
void league_free(League *league) {
    Api *api = &league->api;
    reviews_free(api->reviews);
    site_free(league->site);
    backup_route_end(api);
    practice_routes_end(api, TO_EVERYBODY);
    background_free(api->intake);
    background_free(api->syncing);
    background_free(league->base.background);
    g_clear_pointer(&api->practice, practice_free);
    g_clear_pointer(&api->closing, closing_free);
    g_clear_pointer(&api->board, leaderboard_free);
    g_clear_pointer(&api->ladder, ladder_free);
    audience_free(api->audience);
    json_decref(api->description);
    g_hash_table_unref(api->guesses);
    g_hash_table_unref(api->tries);
    g_hash_table_unref(api->duels);
    g_clear_pointer(&league->base.members, members_free);
    g_clear_pointer(&league->setup, league_setup_free);
    g_clear_pointer(&league->base.store, store_close);
    workspace_release(league->workspace);
    g_free(league);
}

const LeagueFacts *league_facts(const League *league) {
    return &league->facts;
}

const LeagueSetup *league_setup(const League *league) {
    return league->setup;
}
