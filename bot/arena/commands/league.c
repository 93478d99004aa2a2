// `parlor-arena league`: a site where students write, try and hand in their bots for weeks.
#include "bot/arena/league/league.h"

#include <stdio.h>

#include "bot/arena/commands/commands.h"
#include "bot/arena/commands/competition.h"
#include "bot/arena/contest/formats.h"
#include "bot/arena/league/close/closing.h"
#include "bot/arena/league/close/closing_plan.h"
#include "bot/arena/league/core/deadline.h"
#include "bot/arena/output/summary.h"
#include "bot/arena/queue/redis_url.h"
#include "bot/arena/roster/roster.h"
#include "bot/arena/runner/limits.h"
#include "bot/arena/runner/local_runner.h"
#include "common/base/error.h"
#include "common/base/file.h"
#include "common/base/loop.h"
#include "common/cli/signals.h"
#include "common/net/address.h"
#include "common/rules/registry.h"

#define KEY_FILE "league.pem"
enum {
    LEAGUE_PORT = 7890
};

static struct {
    char *out, *deadline, *roster, *queue;
    char **host_names;
    int jobs;
    SetupArguments setup;
    SiteArguments site;
    LimitArguments limits;
} given = {.limits.table = league_limit_table};

static void print_plan(const League *league) {
    const LeagueSetup *setup = league_setup(league);
    const LeagueFacts *facts = league_facts(league);
    summary_print_notes(setup->open);
    if (setup->hidden)
        summary_print_notes(setup->hidden);
    printf("A league of %s, %s", setup->game->name, league_state_name(facts->state));
    if (contest_map_setting(setup->game))
        printf(": %s and %u hidden", COUNTED(setup->open->maps->len, "public map"),
               setup->hidden ? setup->hidden->maps->len : 0);
    g_autofree char *deadline = facts->deadline ? deadline_describe(facts->deadline) : NULL;
    printf(deadline ? ". The deadline is %s.\n" : ". It has no deadline.\n", deadline);
    if (facts->has_roster)
        puts("It has a roster, so the class code lets nobody in. The teacher's page has the "
             "students' links.");
}

static void print_addresses(const League *league, const SiteAddress *address) {
    g_autofree char *url = site_address_own_url(address);
    g_autofree char *listening = address_of_socket(address->socket);
    site_address_print_urls(address);
    if (address_socket_is_loopback(address->socket))
        puts("Only this machine can open it. To let a class in, add --lan.");
    printf("class code %s\n", league_facts(league)->code);
    printf("teacher %steacher#%s\n", url, league_facts(league)->teacher.digits);
    printf("listening on %s\n", listening);
    fflush(stdout);
}

static Sandbox *open_sandbox(GError **error) {
    g_autoptr(GError) why = NULL;
    Sandbox *sandbox = sandbox_open(&why);
    if (!sandbox) {
        g_autoptr(GString) cause = g_string_new(why->message);
        g_string_replace(cause, SANDBOX_WAY_OUT, "A league never runs uploaded code without it.",
                         1);
        error_failure(error, "%s", cause->str);
    }
    return sandbox;
}

static bool serve(LeagueOptions *options, GError **error) {
    g_autoptr(Sandbox) sandbox = options->sandbox = open_sandbox(error);
    if (!sandbox)
        return false;
    g_autoptr(EventLoop) loop = event_base_new();
    g_autofree char *key_path = g_build_filename(given.out, KEY_FILE, NULL);
    g_autoptr(SiteAddress) address = NULL;
    g_autoptr(League) league = league_open(loop, options, error);
    if (!league || !(address = site_address_listen(&given.site, LEAGUE_PORT, key_path, error)))
        return false;
    league_serve(league, address, given.host_names);
    g_autoptr(Signals) signals G_GNUC_UNUSED = signals_stop_loop(loop);
    print_plan(league);
    print_addresses(league, address);
    event_base_dispatch(loop);
    return true;
}

// With a password from the environment in it, as that is read only once.
static char *complete_queue_url(GError **error) {
    g_autoptr(RedisUrl) url = redis_url_parse(given.queue, given.site.tls.off, error);
    g_autofree char *scheme = NULL, *path = NULL, *query = NULL;
    if (!url || !g_uri_split(given.queue, G_URI_FLAGS_NONE, &scheme, NULL, NULL, NULL, &path,
                             &query, NULL, error))
        return NULL;
    const char *user = url->user ? url->user : url->password ? "" : NULL;
    return g_uri_join_with_user(G_URI_FLAGS_HAS_PASSWORD, scheme, user, url->password, NULL,
                                url->host, url->port, path, query, NULL);
}

static bool run_league(char **arguments, GError **error) {
    if (!given.out || !*given.out)
        return error_usage(error,
                           "Give --out DIR, the folder in which the league keeps everything.");
    LeagueLimits limits;
    int64_t deadline = 0;
    g_autoptr(GPtrArray) roster = NULL;
    g_autofree char *queue = NULL;
    given.setup.bots = arguments + 1;
    if (!(given.setup.game = registry_find(arguments[0], error)) ||
        !league_limits_parse(given.limits.values, &limits, error) ||
        (given.queue && !(queue = complete_queue_url(error))) ||
        (given.deadline && !deadline_parse(given.deadline, &deadline, error)) ||
        (given.roster && !(roster = roster_load(given.roster, error))))
        return false;
    file_allow_many_open();
    return serve(&(LeagueOptions){.folder = given.out,
                                  .setup = given.setup,
                                  .deadline = given.deadline ? &deadline : NULL,
                                  .roster = roster,
                                  .limits = &limits,
                                  .jobs = given.jobs ? given.jobs : local_runner_default_jobs(),
                                  .queue = queue,
                                  .no_tls = given.site.tls.off},
                 error);
}

static bool run_close(char **arguments, GError **error) {
    g_autoptr(json_t) plan = closing_plan_read(arguments[0], error);
    g_autoptr(Sandbox) sandbox = NULL;
    g_autoptr(Contest) contest = plan ? closing_plan_contest(arguments[0], plan, error) : NULL;
    if (!contest || !formats_check(contest, error))
        return false;
    g_autofree bool *again = g_new0(bool, contest->entrants->len);
    CompetitionOptions options = {.out = arguments[1],
                                  .seed = json_text_at(plan, "seed"),
                                  .again = again,
                                  .jobs = (int)json_integer_at(plan, "jobs"),
                                  .queue = json_text_at(plan, "queue"),
                                  .no_tls = json_is_true(json_object_get(plan, "no_tls")),
                                  .erases_former_entrants = true};
    return competition_hold(contest, &options, &sandbox, error);
}

static const Option options[] = {
    {"out", OPTION_TEXT, &given.out, "DIR",
     .help = "Keep everything here; a league that is already here goes on"},
    {"maps", OPTION_LIST, &given.setup.maps, "FILE|FOLDER",
     .help = "The public maps, or a built-in one"},
    {"hidden-maps", OPTION_LIST, &given.setup.hidden_maps, "FILE|FOLDER",
     .help = "The maps that decide at the close (default: the public ones)"},
    {"games", OPTION_NUMBER, &given.setup.games, "N",
     "Deals on each map for each version (default: 30)", 1, MAX_LADDER_GAMES},
    {"set", OPTION_LIST, &given.setup.settings, "KEY=VALUE",
     .help = "Change a setting of the game"},
    {"deadline", OPTION_TEXT, &given.deadline, "TIME",
     .help = "Such as '2027-01-15 23:59', in this machine's time zone"},
    {"roster", OPTION_TEXT, &given.roster, "FILE",
     .help = "Admit only the students in this CSV file, by personal links"},
    {"listen", OPTION_TEXT, &given.site.listen, "ADDR:PORT",
     .help = "Where browsers connect (default: 127.0.0.1:7890)"},
    {"lan", OPTION_FLAG, &given.site.lan,
     .help = "Listen on every interface, and print the address and its QR code"},
    {"host", OPTION_LIST, &given.host_names, "NAME",
     .help = "A further host name by which browsers may come"},
    TLS_CERTIFICATE_OPTIONS(given.site.tls),
    TLS_OFF_OPTION(given.site.tls.off),
    {"jobs", OPTION_NUMBER, &given.jobs, "N", "Keep this many processors busy (default: all)", 1,
     MAX_JOBS},
    {"queue", OPTION_TEXT, &given.queue, "URL",
     .help = "Let workers play games too, through rediss://HOST"},
    {"limit", OPTION_LIMITS, &given.limits, "KEY=VALUE",
     .help = "Change one of these limits, shown with their defaults"},
    {0},
};

const Command league_command = {
    .name = "league",
    .arguments = "GAME [BOT]...",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER_OF_ARGUMENTS,
    .summary = "Let students write, try and hand in bots from a browser, with a live leaderboard",
    .options = options,
    .run = run_league,
};

const Command league_close_command = {
    .name = CLOSING_COMMAND,
    .arguments = "PLAN OUT",
    .min_arguments = 2,
    .max_arguments = 2,
    .run = run_close,
};
