// `parlor-arena run`: a competition among strangers' bots, kept in a folder.
#include "bot/arena/commands/commands.h"
#include "bot/arena/commands/competition.h"
#include "bot/arena/contest/formats.h"
#include "bot/arena/contest/limits.h"
#include "bot/arena/entrants/entrants.h"
#include "bot/arena/entrants/maps.h"
#include "bot/arena/folder/kept_contest.h"
#include "bot/arena/output/grades.h"
#include "bot/arena/roster/roster.h"
#include "common/base/error.h"
#include "common/rules/registry.h"
#include "common/tls/tls_arguments.h"

static struct {
    int games, jobs;
    char *out, *format, *seed, *queue, *rank_by, *roster;
    char **maps, **settings, **again;
    bool no_sandbox, no_tls, late, no_late, no_roster, list;
} given;

static bool choose_format(const Game *game, const Contest *kept, Format *format, GError **error) {
    *format = game->min_seats > 1 ? FORMAT_ROUND_ROBIN : FORMAT_SOLO;
    if (kept)
        *format = kept->format;
    if (given.format)
        *format = format_from_name(given.format);
    return (*format != FORMAT_MATCH && *format != FORMAT_COUNT) ||
           error_usage(error, "There is no format '%s'. There are solo, round-robin and shared.",
                       given.format);
}

static bool choose_admission(Contest *contest, const Contest *kept, GError **error) {
    if ((given.late && given.no_late) || (given.roster && given.no_roster))
        return error_usage(error, "Give %s, not both.",
                           given.late && given.no_late ? "--late or --no-late"
                                                       : "--roster or --no-roster");
    contest->admits_late = given.late || (kept && kept->admits_late && !given.no_late);
    if (given.roster)
        return (contest->roster = roster_load_text(given.roster, error)) != NULL;
    contest->roster = kept && !given.no_roster ? g_strdup(kept->roster) : NULL;
    return true;
}

static bool find_entrants(Contest *contest, const Contest *kept, char **arguments, GError **error) {
    if (!choose_admission(contest, kept, error))
        return false;
    const char *text = contest->roster;
    g_autoptr(GPtrArray) roster =
        text ? roster_read(given.roster ? given.roster : "the folder's roster", text, strlen(text),
                           error)
             : NULL;
    SearchOptions search = {.output_folder = given.out, .admits_late = contest->admits_late};
    return (roster || !text) && entrants_find(contest, arguments, &search, roster, error);
}

static bool list_entrants(char **arguments, GError **error) {
    const Game *game = registry_find(arguments[0], error);
    g_autoptr(Contest) kept = NULL;
    if (!game || (given.out && !kept_contest_find(given.out, game, &kept, error)))
        return false;
    g_autoptr(Contest) contest = contest_new(game, FORMAT_SOLO);
    if (!find_entrants(contest, kept, arguments + 1, error) ||
        !maps_load(contest, given.settings, given.maps, error))
        return false;
    grades_print_list(contest);
    return true;
}

static bool choose_ranking(Contest *contest, const Contest *kept, GError **error) {
    contest->rank_by = kept ? kept->rank_by : contest_default_ranking(contest);
    if (given.rank_by)
        contest->rank_by = measure_from_name(given.rank_by);
    if (contest->rank_by == MEASURE_COUNT)
        return error_usage(error, "--rank-by takes share or score, not '%s'.", given.rank_by);
    return contest->rank_by == MEASURE_SCORE || contest->game->ceiling ||
           error_usage(error, "--rank-by share does not apply: %s has no maps with a ceiling.",
                       contest->game->name);
}

// What the command does not say stays as in `kept`, which gets the folder's competition, if any.
static Contest *set_up(char **arguments, Contest **kept, GError **error) {
    const Game *game = registry_find(arguments[0], error);
    Format format;
    if (!game || (given.out && !kept_contest_find(given.out, game, kept, error)) ||
        !choose_format(game, *kept, &format, error) || !contest_check_seed(given.seed, error))
        return NULL;
    g_autoptr(Contest) contest = contest_new(game, format);
    contest->sandboxed = !given.no_sandbox;
    // Another format counts its games in another way.
    const Contest *alike = *kept && (*kept)->format == format ? *kept : NULL;
    contest->games = given.games || !alike ? given.games : alike->games;
    contest->pairings_have_own_deals =
        alike ? alike->pairings_have_own_deals : format == FORMAT_ROUND_ROBIN;
    if (!choose_ranking(contest, *kept, error) ||
        !find_entrants(contest, *kept, arguments + 1, error) ||
        !entrants_check_any(contest, error) ||
        !maps_load_over(contest, *kept, given.settings, given.maps, error) ||
        !formats_check(contest, error))
        return NULL;
    return g_steal_pointer(&contest);
}

// For each entrant, whether --again names it. The caller frees the array.
static bool *find_again(const Contest *contest, GError **error) {
    g_autofree bool *again = g_new0(bool, contest->entrants->len);
    for (char **name = given.again; name && *name; name++) {
        int entrant = contest_find_entrant(contest, *name);
        if (entrant < 0) {
            error_usage(error,
                        "--again takes a name from the standings, and no entrant is called '%s'.",
                        *name);
            return NULL;
        }
        again[entrant] = true;
    }
    return g_steal_pointer(&again);
}

static bool run_competition(char **arguments, GError **error) {
    if (given.list)
        return list_entrants(arguments, error);
    if (!given.out || !*given.out)
        return error_usage(error, "Give --out DIR, the folder for the results.");
    g_autoptr(Sandbox) sandbox = NULL;
    g_autoptr(Contest) kept = NULL;
    g_autoptr(Contest) contest = set_up(arguments, &kept, error);
    g_autofree bool *again = contest ? find_again(contest, error) : NULL;
    CompetitionOptions options = {.out = given.out,
                                  .seed = given.seed,
                                  .kept = kept,
                                  .again = again,
                                  .jobs = given.jobs,
                                  .queue = given.queue,
                                  .no_tls = given.no_tls};
    return again && competition_hold(contest, &options, &sandbox, error);
}

static const Option options[] = {
    {"out", OPTION_TEXT, &given.out, "DIR", "Keep the results here, and go on from what it holds",
     0, 0},
    {"maps", OPTION_LIST, &given.maps, "FILE|FOLDER", "Play on these maps, or a built-in one", 0,
     0},
    {"list", OPTION_FLAG, &given.list, NULL,
     "Show which file would play for each student, and play nothing", 0, 0},
    {"late", OPTION_FLAG, &given.late, NULL, "Admit deliveries that came after their deadline", 0,
     0},
    {"no-late", OPTION_FLAG, &given.no_late, NULL, "Undo the --late that DIR remembers", 0, 0},
    {"roster", OPTION_TEXT, &given.roster, "FILE",
     "Take the students' ids and names from this CSV file", 0, 0},
    {"no-roster", OPTION_FLAG, &given.no_roster, NULL, "Drop the roster that DIR remembers", 0, 0},
    {"format", OPTION_TEXT, &given.format, "FORMAT", "One of solo, round-robin and shared", 0, 0},
    {"games", OPTION_NUMBER, &given.games, "N",
     "Games on each map for each entrant, or each pairing", 1, MAX_GAMES},
    {"rank-by", OPTION_TEXT, &given.rank_by, "share|score",
     "Rank by the share of each map's ceiling (default in sheep), or by points", 0, 0},
    {"again", OPTION_LIST, &given.again, "NAME", "Play this entrant's games again", 0, 0},
    {"seed", OPTION_TEXT, &given.seed, "TEXT",
     "Deal from this seed (default: a new one, kept in DIR)", 0, 0},
    {"set", OPTION_LIST, &given.settings, "KEY=VALUE", "Change a setting of the game", 0, 0},
    {"jobs", OPTION_NUMBER, &given.jobs, "N",
     "Let this many bots think at once (default: one for each processor)", 1, MAX_JOBS},
    TLS_OFF_OPTION(given.no_tls),
    {"no-sandbox", OPTION_FLAG, &given.no_sandbox, NULL, "Let entrants do all that you may do", 0,
     0},
    {"queue", OPTION_TEXT, &given.queue, "URL",
     "Have workers play the games, through rediss://HOST", 0, 0},
    {0},
};

const Command run_command = {"run",
                             "GAME (BOT|FOLDER|ARCHIVE)...",
                             2,
                             ANY_NUMBER_OF_ARGUMENTS,
                             "Hold a competition, and write its standings and report",
                             options,
                             run_competition};
