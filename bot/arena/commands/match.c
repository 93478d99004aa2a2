// `parlor-arena match`: the same bots in every game, and what the results say about them.
#include "bot/arena/commands/commands.h"
#include "bot/arena/commands/play_contest.h"
#include "bot/arena/contest/formats.h"
#include "bot/arena/contest/limits.h"
#include "bot/arena/entrants/maps.h"
#include "bot/arena/folder/out_folder.h"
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
    char *seed, *plot, *out;
    char **settings;
    bool json, verbose, sprt;
} given;

typedef struct {
    Contest *contest;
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

static double first_bots_share(const MatchRun *match, size_t game) {
    const Matchup *matchup = contest_matchup(match->contest, game);
    return matchup_win_share(matchup, matchup_seat_of(matchup, 0));
}

static void count_game(MatchRun *match, size_t game) {
    if (match->follows_rounds) {
        g_autoptr(Record) record = unpack_record(match, game);
        match_curves_add_rounds(&match->curves, contest_matchup(match->contest, game), record);
    }
    if (!given.verbose)
        g_clear_pointer(&match->records->pdata[game], g_bytes_unref);
    if (given.sprt && game % 2 == 1)
        match->verdict = sprt_add(
            &match->sprt, (first_bots_share(match, game - 1) + first_bots_share(match, game)) / 2);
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
    LocalRunnerOptions runner_options = {
        .jobs = given.jobs ? given.jobs : local_runner_default_jobs(), .echo_logs = given.verbose};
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
        const char *map = contest_map(contest, 0)->name;
        printf("%s%s%s: %s on %s%s%s\n", contest->game->name, *map ? " on " : "", map,
               COUNTED(match->counted, "game"), COUNTED(contest->deals, "deal"),
               given.seed ? "" : ", seed ", given.seed ? "" : contest->seed);
        summary_print_table(contest, placings);
    }
    summary_print_faults(contest, prose);
    if (given.sprt)
        print_verdict(match, prose);
}

static bool play_and_tell(Contest *contest, OwnFiles *folder, GError **error) {
    g_autoptr(GPtrArray) records = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_ptr_array_set_size(records, (int)contest->matchups->len);
    g_autofree MatchRun *match = g_new0(MatchRun, 1);
    match->contest = contest;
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

static Contest *set_up(char **arguments, GError **error) {
    const Game *game = registry_find(arguments[0], error);
    if (!game)
        return NULL;
    g_autoptr(Contest) contest = contest_new(game, FORMAT_MATCH);
    for (char **argument = arguments + 1; *argument; argument++) {
        Bot *bot = bot_open(*argument, game, error);
        if (!bot)
            return NULL;
        contest_add_entrant(contest, bot, bot_name(bot));
    }
    if (given.sprt && contest->entrants->len != 2) {
        error_usage(error, "--sprt compares two bots, not %u.", contest->entrants->len);
        return NULL;
    }
    bool sound = formats_check(contest, error) && contest_check_seed(given.seed, error) &&
                 maps_load(contest, given.settings, NULL, error);
    return sound ? g_steal_pointer(&contest) : NULL;
}

static bool run_match(char **arguments, GError **error) {
    g_autoptr(Contest) contest = set_up(arguments, error);
    if (!contest || (given.plot && !plot_check_path(given.plot, error)))
        return false;
    g_autoptr(OwnFiles) folder =
        given.out ? out_folder_claim(given.out, contest, given.seed, error) : NULL;
    if (given.out && !folder)
        return false;
    if (!folder)
        contest_set_seed(contest, given.seed);
    int games = given.games || !given.sprt ? given.games : DEFAULT_SPRT_GAMES;
    if (!formats_lay_out(contest, games, error) ||
        (folder && !out_folder_save(folder, contest, error)))
        return false;
    summary_print_notes(contest);
    return play_and_tell(contest, folder, error);
}

static const Option options[] = {
    {"games", OPTION_NUMBER, &given.games, "N", "Play this many games (default: one for each bot)",
     1, MAX_GAMES},
    {"seed", OPTION_TEXT, &given.seed, "TEXT", "Deal from this seed, so that results repeat", 0, 0},
    {"set", OPTION_LIST, &given.settings, "KEY=VALUE", "Change a setting of the game", 0, 0},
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
