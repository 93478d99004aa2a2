// `parlor-arena match`: the same bots in every game, and what the results say about them.
#include "bot/arena/commands/commands.h"
#include "bot/arena/commands/play_contest.h"
#include "bot/arena/contest/formats.h"
#include "bot/arena/contest/limits.h"
#include "bot/arena/contest/match_rows.h"
#include "bot/arena/entrants/entrants.h"
#include "bot/arena/entrants/maps.h"
#include "bot/arena/folder/out_folder.h"
#include "bot/arena/hand_ins/file_name.h"
#include "bot/arena/output/match_curves.h"
#include "bot/arena/output/match_json.h"
#include "bot/arena/output/result_files.h"
#include "bot/arena/output/summary.h"
#include "bot/arena/runner/local_runner.h"
#include "common/base/error.h"
#include "common/base/loop.h"
#include "common/results/sprt.h"
#include "common/rules/registry.h"

enum {
    DEFAULT_SPRT_GAMES = 10000
};

static struct {
    int games, jobs;
    char *seed, *plot, *out, *format;
    char **settings, **maps;
    bool json, verbose, sprt, sandbox;
} given;

typedef struct {
    Contest *contest;
    Sandbox *sandbox;   // may be NULL
    GPtrArray *records; // packed, by game; NULL where there is none or it is no longer needed
    size_t counted;     // the games up to here have been taken in order
    bool follows_rounds;
    MatchCurves curves;
    Sprt sprt;
    SprtVerdict verdict;
} MatchRun;

static Record *unpack_record(const MatchRun *match, size_t game) {
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(match->records->pdata[game], &size);
    return record_unpack(bytes, size, NULL);
}

// Two games in a row have one deal: they swap the seats, or are each bot's own.
static double first_bots_share_of_pair(const Contest *contest, size_t pair) {
    if (contest->format == FORMAT_SOLO)
        return match_row_win_share(contest, pair, 0);
    return (match_row_win_share(contest, 2 * pair, 0) +
            match_row_win_share(contest, 2 * pair + 1, 0)) /
           2;
}

static void count_game(MatchRun *match, size_t game) {
    if (match->follows_rounds) {
        g_autoptr(Record) record = unpack_record(match, game);
        match_curves_add_rounds(&match->curves, contest_matchup(match->contest, game), record);
    }
    if (!given.verbose)
        g_clear_pointer(&match->records->pdata[game], g_bytes_unref);
    if (given.sprt && game % 2 == 1)
        match->verdict = sprt_add(&match->sprt, first_bots_share_of_pair(match->contest, game / 2));
}

// Games count in the schedule's order, so that where the test stops does not depend on timing.
static bool on_played(void *context, size_t game, const JobResult *result) {
    MatchRun *match = context;
    if (match->follows_rounds || given.verbose)
        match->records->pdata[game] = record_pack(result->record);
    while (match->verdict == SPRT_UNDECIDED && match->counted < match->contest->matchups->len &&
           contest_matchup(match->contest, match->counted)->state == MATCHUP_PLAYED)
        count_game(match, match->counted++);
    return match->verdict == SPRT_UNDECIDED;
}

static bool play(MatchRun *match, OwnFiles *folder, GError **error) {
    GPtrArray *matchups = match->contest->matchups;
    g_autoptr(EventLoop) loop = event_base_new();
    LocalRunnerOptions runner_options = {.jobs =
                                             given.jobs ? given.jobs : local_runner_default_jobs(),
                                         .sandbox = match->sandbox,
                                         .echo_logs = given.verbose};
    g_autoptr(Runner) runner = local_runner_new(loop, &runner_options, error);
    PlayOptions options = {.folder = folder,
                           .wants_records = folder || match->follows_rounds || given.verbose,
                           .played = on_played,
                           .context = match};
    if (!runner || !play_contest(loop, match->contest, runner, &options, error))
        return false;
    g_ptr_array_set_size(matchups, (int)match->counted);
    match->contest->deals = contest_matchup(match->contest, match->counted - 1)->deal + 1;
    return true;
}

static void narrate_game(const MatchRun *match, size_t game, FILE *to) {
    const Matchup *matchup = contest_matchup(match->contest, game);
    g_autoptr(Record) record = unpack_record(match, game);
    g_autoptr(Replay) replay = replay_new(record, NULL);
    g_autoptr(GString) line = g_string_new("");
    fprintf(to, "Game %zu\n", game + 1);
    while (replay_step(replay, NULL)) {
        play_narrate(replay_play(replay), replay_names(replay), g_string_truncate(line, 0));
        if (line->len > 0)
            fprintf(to, "%s\n", line->str);
    }
    for (int seat = 0; seat < matchup->seat_count; seat++) {
        const Seating *seating = &matchup->seats[seat];
        fprintf(to, "%s%s %.15g", seat ? ", " : "Result: ", replay_names(replay)[seat],
                seating->score);
        if (seating->fault)
            fprintf(to, " (%s)", fault_name(seating->fault));
    }
    fputs("\n\n", to);
}

static void print_verdict(const MatchRun *match, FILE *to) {
    const char *games = COUNTED(match->counted, "game");
    if (match->verdict == SPRT_UNDECIDED)
        fprintf(to, "SPRT: %s cannot tell which bot is better.\n", games);
    else if (match->verdict == SPRT_EVEN)
        fprintf(to, "SPRT: stopped after %s. Neither bot is better by %d%% of the wins.\n", games,
                SPRT_EVEN_PERCENT);
    else
        fprintf(to, "SPRT: stopped after %s. %s is better than %s, with 95%% confidence.\n", games,
                contest_entrant(match->contest, match->verdict != SPRT_FIRST_IS_BETTER)->name,
                contest_entrant(match->contest, match->verdict == SPRT_FIRST_IS_BETTER)->name);
}

static void print_results(const MatchRun *match, const Placing *placings, const Plot *plot) {
    static const char *const verdicts[] = {
        [SPRT_UNDECIDED] = "{\"verdict\":\"undecided\",\"better\":null}",
        [SPRT_FIRST_IS_BETTER] = "{\"verdict\":\"better\",\"better\":0}",
        [SPRT_SECOND_IS_BETTER] = "{\"verdict\":\"better\",\"better\":1}",
        [SPRT_EVEN] = "{\"verdict\":\"even\",\"better\":null}",
    };
    const Contest *contest = match->contest;
    FILE *prose = given.json ? stderr : stdout;
    for (size_t game = 0; given.verbose && game < match->counted; game++)
        narrate_game(match, game, prose);
    if (given.json) {
        match_json_print(contest, placings, given.sprt ? verdicts[match->verdict] : NULL);
    } else {
        if (plot->curves[0].count > 1)
            plot_print(plot);
        const char *map = contest->maps->len > 1 ? COUNTED(contest->maps->len, "map")
                                                 : contest_map(contest, 0)->name;
        printf("%s%s%s: %s on %s%s%s\n", contest->game->name, *map ? " on " : "", map,
               COUNTED(match->counted, "game"), COUNTED(contest->deals, "deal"),
               given.seed ? "" : ", seed ", given.seed ? "" : contest->seed);
        summary_print_table(contest, placings);
    }
    summary_print_faults(contest, prose);
    if (given.sprt)
        print_verdict(match, prose);
}

static bool play_and_tell(Contest *contest, Sandbox *sandbox, OwnFiles *folder, GError **error) {
    g_autoptr(GPtrArray) records = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_ptr_array_set_size(records, (int)contest->matchups->len);
    g_autofree MatchRun *match = g_new0(MatchRun, 1);
    match->contest = contest;
    match->sandbox = sandbox;
    match->records = records;
    match->follows_rounds = match_curves_need_records(contest->game) && (!given.json || given.plot);
    if (!play(match, folder, error))
        return false;
    g_autofree Placing *placings = contest_standings(contest);
    Plot plot = match_curves_finish(&match->curves, contest);
    print_results(match, placings, &plot);
    if (given.plot && !plot_save_svg(&plot, given.plot, error))
        return false;
    return !folder || (game_files_prune(folder, contest, error) &&
                       result_files_write(contest, placings, folder, error));
}

static bool choose_format(Format *format, GError **error) {
    *format =
        given.format && g_ascii_strcasecmp(given.format, "solo") == 0 ? FORMAT_SOLO : FORMAT_MATCH;
    return !given.format || *format == FORMAT_SOLO ||
           g_ascii_strcasecmp(given.format, "shared") == 0 ||
           error_usage(error, "A match has no format '%s'. There are solo and shared.",
                       given.format);
}

static bool check_bot_count(const Contest *contest, GError **error) {
    guint count = contest->entrants->len;
    if (given.sprt && given.games % 2 && contest->format == FORMAT_MATCH && contest->maps->len > 1)
        return error_usage(error, "--sprt plays each deal twice, so --games must be even.");
    if (given.sprt && count != 2)
        return error_usage(error, "--sprt compares two bots, not %u.", count);
    return formats_check(contest, error) &&
           (count <= MAX_SEATS ||
            error_usage(error, "A match compares at most %d bots.", MAX_SEATS));
}

static bool add_bot(Contest *contest, char *argument, GError **error) {
    if (file_name_is_archive(argument) && g_file_test(argument, G_FILE_TEST_IS_REGULAR))
        return entrants_add_archive(contest, argument, error);
    Bot *bot = bot_open(argument, contest->game, error);
    if (bot)
        contest_add_own_bot(contest, bot);
    return bot != NULL;
}

static Contest *set_up(char **arguments, GError **error) {
    const Game *game = registry_find(arguments[0], error);
    Format format;
    if (!game || !choose_format(&format, error))
        return NULL;
    g_autoptr(Contest) contest = contest_new(game, format);
    contest->is_match = true;
    contest->sandboxed = given.sandbox;
    if (format == FORMAT_SOLO)
        contest->rank_by = contest_default_ranking(contest);
    for (char **argument = arguments + 1; *argument; argument++)
        if (!add_bot(contest, *argument, error))
            return NULL;
    bool sound = check_bot_count(contest, error) && contest_check_seed(given.seed, error) &&
                 maps_load(contest, given.settings, given.maps, error);
    return sound ? g_steal_pointer(&contest) : NULL;
}

// On each map, and even, so that no pair is left half played.
static int sprt_games(const Contest *contest) {
    return 2 * MAX(DEFAULT_SPRT_GAMES / 2 / (int)(contest->maps->len * match_row_size(contest)), 1);
}

static bool run_match(char **arguments, GError **error) {
    g_autoptr(Sandbox) sandbox = NULL;
    g_autoptr(Contest) contest = set_up(arguments, error);
    if (!contest || (given.plot && !plot_check_path(given.plot, error)))
        return false;
    if (contest_needs_sandbox(contest) && !(sandbox = sandbox_open(error)))
        return false;
    g_autoptr(OwnFiles) folder =
        given.out ? out_folder_claim(given.out, contest, given.seed, error) : NULL;
    if (given.out && !folder)
        return false;
    if (!folder)
        contest_set_seed(contest, given.seed);
    int games = given.games || !given.sprt ? given.games : sprt_games(contest);
    if (!formats_lay_out(contest, games, error) ||
        (folder && !out_folder_save(folder, contest, error)))
        return false;
    summary_print_notes(contest);
    return play_and_tell(contest, sandbox, folder, error);
}

static const Option options[] = {
    {"games", OPTION_NUMBER, &given.games, "N",
     "Games on each map (default: one for each bot; if solo, as in run)", 1, MAX_GAMES},
    {"seed", OPTION_TEXT, &given.seed, "TEXT", "Deal from this seed, so that results repeat", 0, 0},
    {"set", OPTION_LIST, &given.settings, "KEY=VALUE", "Change a setting of the game", 0, 0},
    {"maps", OPTION_LIST, &given.maps, "FILE|FOLDER", "Play on these maps, or a built-in one", 0,
     0},
    {"format", OPTION_TEXT, &given.format, "FORMAT",
     "Either shared (the default), or solo: each bot alone on the same deals, as run grades them",
     0, 0},
    {"sandbox", OPTION_FLAG, &given.sandbox, NULL, "Play in the sandbox, as run does", 0, 0},
    {"json", OPTION_FLAG, &given.json, NULL, "Print every game's result as JSON", 0, 0},
    {"verbose", OPTION_FLAG, &given.verbose, NULL, "Print every move, and what the bots print", 0,
     0},
    {"plot", OPTION_TEXT, &given.plot, "FILE.svg", "Draw the running mean score", 0, 0},
    {"sprt", OPTION_FLAG, &given.sprt, NULL, "Stop once it is clear which of two bots is better", 0,
     0},
    {"out", OPTION_TEXT, &given.out, "DIR", "Write replays, logs, standings and a report", 0, 0},
    {"jobs", OPTION_NUMBER, &given.jobs, "N",
     "Let this many bots think at once (default: one for each processor)", 1, MAX_JOBS},
    {0},
};

const Command match_command = {
    "match", "GAME BOT...", 2, ANY_NUMBER_OF_ARGUMENTS, "Play your own bots against each other",
    options, run_match};
