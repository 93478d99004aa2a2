// `parlor-arena run`: a competition among strangers' bots, kept in a folder.
#include "bot/arena/commands/commands.h"
#include "bot/arena/commands/play_contest.h"
#include "bot/arena/contest/formats.h"
#include "bot/arena/contest/limits.h"
#include "bot/arena/entrants/entrants.h"
#include "bot/arena/entrants/maps.h"
#include "bot/arena/folder/out_folder.h"
#include "bot/arena/output/result_files.h"
#include "bot/arena/output/summary.h"
#include "bot/arena/queue/queue.h"
#include "bot/arena/runner/local_runner.h"
#include "common/base/error.h"
#include "common/base/loop.h"
#include "common/rules/registry.h"

enum {
    SHORTEST_SAFE_SEED = 20 // characters
};

static struct {
    int games, jobs;
    char *out, *format, *seed, *queue;
    char **maps, **settings;
    bool no_sandbox;
} given;

static bool choose_format(const Game *game, Format *format, GError **error) {
    *format = game->min_seats > 1 ? FORMAT_ROUND_ROBIN : FORMAT_SOLO;
    if (!given.format)
        return true;
    for (*format = FORMAT_SOLO; *format < FORMAT_COUNT; (*format)++)
        if (g_ascii_strcasecmp(given.format, format_name(*format)) == 0)
            return true;
    return error_usage(error, "There is no format '%s'. There are solo, round-robin and shared.",
                       given.format);
}

static Contest *set_up(char **arguments, GError **error) {
    const Game *game = registry_find(arguments[0], error);
    Format format;
    if (!game || !choose_format(game, &format, error) || !contest_check_seed(given.seed, error))
        return NULL;
    g_autoptr(Contest) contest = contest_new(game, format);
    contest->sandboxed = !given.no_sandbox;
    if (!entrants_find(contest, arguments + 1, given.out, error) ||
        !maps_load(contest, given.settings, given.maps, error) || !formats_check(contest, error))
        return NULL;
    return g_steal_pointer(&contest);
}

static size_t count_played(const Contest *contest) {
    size_t played = 0;
    for (size_t index = 0; index < contest->matchups->len; index++)
        played += contest_matchup(contest, index)->state == MATCHUP_PLAYED;
    return played;
}

static void print_plan(const Contest *contest) {
    summary_print_notes(contest);
    printf("%s, %s: %s, ", contest->game->name, format_name(contest->format),
           COUNTED(contest->entrants->len, "entrant"));
    if (contest_map_setting(contest->game))
        printf("%s, ", COUNTED(contest->maps->len, "map"));
    size_t played = count_played(contest);
    printf(played ? "%s, %zu already played\n" : "%s\n", COUNTED(contest->matchups->len, "game"),
           played);
    fflush(stdout);
}

// The sandbox that this opens, if any, must outlive the contest's bots.
static Runner *open_runner(EventLoop *loop, const Contest *contest, Sandbox **sandbox,
                           GError **error) {
    if (given.queue)
        return queue_new(loop, given.queue, contest_needs_sandbox(contest), error);
    if (contest_needs_sandbox(contest) && !(*sandbox = sandbox_open(error)))
        return NULL;
    LocalRunnerOptions options = {.jobs = given.jobs ? given.jobs : local_runner_default_jobs(),
                                  .sandbox = *sandbox};
    return local_runner_new(loop, &options, error);
}

static bool play(Contest *contest, OwnFiles *folder, Sandbox **sandbox, GError **error) {
    if (count_played(contest) == contest->matchups->len)
        return true;
    g_autoptr(EventLoop) loop = event_base_new();
    g_autoptr(Runner) runner = open_runner(loop, contest, sandbox, error);
    PlayOptions options = {.folder = folder, .wants_records = true};
    return runner && play_contest(loop, contest, runner, &options, error);
}

static bool publish(const Contest *contest, OwnFiles *folder, GError **error) {
    g_autofree Placing *placings = contest_standings(contest);
    if (!result_files_write(contest, placings, folder, error))
        return false;
    summary_print_table(contest, placings);
    summary_print_faults(contest, stdout);
    if (contest->skipped->len > 0)
        printf("Skipped: %u of the files and folders. Look in the report for a missing entrant.\n",
               contest->skipped->len);
    summary_print_report_path(given.out);
    return true;
}

static bool run_competition(char **arguments, GError **error) {
    if (!given.out || !*given.out)
        return error_usage(error, "Give --out DIR, the folder for the results.");
    g_autoptr(Sandbox) sandbox = NULL;
    g_autoptr(Contest) contest = set_up(arguments, error);
    g_autoptr(OwnFiles) folder =
        contest ? out_folder_claim(given.out, contest, given.seed, error) : NULL;
    if (!folder || !formats_lay_out(contest, given.games, error) ||
        !out_folder_save(folder, contest, error))
        return false;
    if (g_utf8_strlen(contest->seed, -1) < SHORTEST_SAFE_SEED)
        contest_warn(contest->warnings,
                     "An entrant could guess so short a seed, and know every deal. Without --seed, "
                     "a new competition draws a safe one.");
    if (!game_files_resume(folder, contest, error))
        return false;
    print_plan(contest);
    return play(contest, folder, &sandbox, error) && publish(contest, folder, error);
}

static const Option options[] = {
    {"out", OPTION_TEXT, &given.out, "DIR", "Keep the results here, and go on from what it holds",
     0, 0},
    {"maps", OPTION_LIST, &given.maps, "FILE|FOLDER", "Play on these maps, or a built-in one", 0,
     0},
    {"format", OPTION_TEXT, &given.format, "FORMAT", "solo, round-robin or shared", 0, 0},
    {"games", OPTION_NUMBER, &given.games, "N",
     "Games on each map for each entrant, or each pairing", 1, MAX_GAMES},
    {"seed", OPTION_TEXT, &given.seed, "TEXT",
     "Deal from this seed (default: a new one, kept in DIR)", 0, 0},
    {"set", OPTION_LIST, &given.settings, "KEY=VALUE", "Change a setting of the game", 0, 0},
    {"jobs", OPTION_NUMBER, &given.jobs, "N",
     "Let this many bots think at once (default: one for each processor)", 1, MAX_JOBS},
    {"no-sandbox", OPTION_FLAG, &given.no_sandbox, NULL, "Let entrants do all that you may do", 0,
     0},
    {"queue", OPTION_TEXT, &given.queue, "URL",
     "Have workers play the games, through redis://:PASSWORD@HOST", 0, 0},
    {0},
};

const Command run_command = {"run",
                             "GAME (BOT|FOLDER)...",
                             2,
                             ANY_NUMBER_OF_ARGUMENTS,
                             "Hold a competition, and write its standings and report",
                             options,
                             run_competition};
