// `parlor-arena check`: plays a bot as a competition would, and says in a beginner's words what
// happened.
#include <stdio.h>
#include <string.h>

#include "bot/arena/commands/commands.h"
#include "bot/arena/commands/trial_story.h"
#include "bot/arena/entrants/entrants.h"
#include "bot/arena/entrants/maps.h"
#include "bot/arena/output/summary.h"
#include "bot/strategies/review/review.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/rules/registry.h"

#define CLASSIC_GAME "rps"
#define CLASSIC_ROUNDS "1000"
static const struct {
    const char *opponent;
    double needed_percent;
} classic_test[] = {{"historian:2", 60}, {"sequential", 95}};

static struct {
    char **settings, **maps;
    char *seed;
    bool sandbox, no_sandbox;
} given = {.seed = "check"};

static const char *const verdict_texts[] = {
    [VERDICT_READY] = "is ready to play.",
    [VERDICT_WARNED] = "plays, but perhaps not as it should: see the warning above.",
    [VERDICT_LOSES_MOVES] = "plays, but loses moves to errors, and stands still on those ticks.",
    [VERDICT_NOT_READY] = "is not ready: see the cause above.",
};

typedef struct {
    TrialRunner *trials;
    const Contest *contest;
    const Entrant *entrant;
    Verdict verdict;
    bool has_scored, misses_something;
} Check;

static bool play(Check *check, const Settings *settings, const char *opponent, int seat,
                 TrialResult *result, GError **error) {
    fflush(stdout);
    g_autofree char *seed = g_strdup_printf("%s%s", seat ? "'" : "", given.seed);
    if (!trial_runner_play(check->trials, &(Trial){settings, seed, opponent, seat}, result, error))
        return false;
    Verdict verdict = trial_result_judge(result, check->entrant->bot);
    check->verdict = MAX(check->verdict, verdict);
    check->misses_something |= g_regex_match_simple(
        "No module|no attribute|No such file|[cC]annot find|undefined reference", result->log, 0,
        0);
    check->has_scored |= result->score != 0;
    return true;
}

static void print_costliest_mistake(const TrialResult *result, int seat) {
    g_autoptr(json_t) review =
        result->fault ? NULL : review_make(result->record, seat, REVIEW_BRIEF, NULL);
    const json_t *moment = json_array_get(json_object_get(review, "moments"), 0);
    if (moment)
        printf("  Review: %s\n", json_string_value(json_object_get(moment, "text")));
}

static bool play_on_map(Check *check, const ContestMap *map, GError **error) {
    const Game *game = check->contest->game;
    const char *opponent = game->min_seats > 1 ? "random" : NULL;
    for (int seat = 0; seat < (opponent ? 2 : 1) && check->verdict != VERDICT_NOT_READY; seat++) {
        if (opponent)
            printf("A game of %s against %s, in seat %d:\n", game->name, opponent, seat);
        else
            printf("A game of %s%s%s:\n", game->name, *map->name ? " on " : "", map->name);
        g_auto(TrialResult) result = {0};
        if (!play(check, map->settings, opponent, seat, &result, error))
            return false;
        const char *problem = bot_problem(check->entrant->bot);
        if (problem) {
            trial_story_quote("Your bot cannot start:", problem);
            break;
        }
        trial_story_print(&result, map->settings, seat);
        print_costliest_mistake(&result, seat);
        g_autofree char *name = g_strdup_printf("%s-%s-%d", check->entrant->label,
                                                *map->label ? map->label : game->name, seat);
        trial_story_offer_replay(&result, name);
    }
    return true;
}

static bool take_classic_test(Check *check, const Settings *wanted, GError **error) {
    g_autoptr(Settings) settings = settings_copy(wanted);
    settings_put(settings, "rounds", CLASSIC_ROUNDS);
    printf("The classic test, " CLASSIC_ROUNDS " rounds against each:\n");
    bool passes = true;
    for (size_t i = 0; i < G_N_ELEMENTS(classic_test) && check->verdict != VERDICT_NOT_READY; i++) {
        g_auto(TrialResult) result = {0};
        if (!play(check, settings, classic_test[i].opponent, 0, &result, error))
            return false;
        double percent = 100 * result.score / (result.score + result.opponent_score);
        passes &= percent >= classic_test[i].needed_percent && check->verdict != VERDICT_NOT_READY;
        printf("  %.2f%% of the points against %s; %g%% are needed.\n", percent,
               classic_test[i].opponent, classic_test[i].needed_percent);
        if (check->verdict == VERDICT_NOT_READY)
            trial_story_print(&result, settings, 0);
    }
    printf("  Your bot %s the classic test.\n", passes ? "passes" : "fails");
    return true;
}

static bool examine(Check *check, Sandbox *sandbox, GError **error) {
    const Contest *contest = check->contest;
    g_autoptr(TrialRunner) trials = check->trials =
        trial_runner_open(check->entrant->bot, sandbox, error);
    if (!trials)
        return false;
    for (int map = 0; map < (int)contest->maps->len; map++)
        if (!play_on_map(check, contest_map(contest, map), error))
            return false;
    return check->verdict == VERDICT_NOT_READY || strcmp(contest->game->name, CLASSIC_GAME) != 0 ||
           take_classic_test(check, contest_map(contest, 0)->settings, error);
}

// As run finds it. A folder that run would take for a class is here one student's.
static Contest *find_entrant(const Game *game, char *argument, GError **error) {
    g_autoptr(Contest) found = contest_new(game, FORMAT_SOLO);
    if (!entrants_find(found, (char *[]){argument, NULL}, &(SearchOptions){0}, NULL, error) ||
        !entrants_check_any(found, error))
        return NULL;
    g_autofree char *folder = g_canonicalize_filename(argument, NULL);
    g_autofree char *inside = g_strconcat(folder, "/", NULL);
    const char *path = bot_path(contest_entrant(found, 0)->bot);
    if (found->entrants->len == 1 && !(path && g_str_has_prefix(path, inside)))
        return g_steal_pointer(&found);
    Bot *bot = bot_open(argument, game, NULL);
    if (!bot) {
        error_usage(error, "%s holds %u entrants, and check takes one.", argument,
                    found->entrants->len);
        return NULL;
    }
    Contest *contest = contest_new(game, FORMAT_SOLO);
    contest_add_own_bot(contest, bot);
    return contest;
}

static void print_verdict(const Check *check) {
    const Bot *bot = check->entrant->bot;
    printf("\n%s %s%s\n", check->entrant->name, verdict_texts[check->verdict],
           check->verdict == VERDICT_READY && !check->has_scored ? " But it scored nothing." : "");
    if (check->verdict != VERDICT_READY && check->misses_something &&
        contest_needs_sandbox(check->contest) && bot_path(bot) && !bot_files(bot))
        puts(
            "A lone file plays without the files beside it. If it needs them, check their folder.");
}

static bool run(char **arguments, GError **error) {
    const Game *game = registry_find(arguments[0], error);
    if (!game || !contest_check_seed(given.seed, error))
        return false;
    if (given.sandbox && given.no_sandbox)
        return error_usage(error, "Give --sandbox or --no-sandbox, not both.");
    g_autoptr(Sandbox) sandbox = NULL;
    g_autoptr(Contest) contest = find_entrant(game, arguments[1], error);
    if (!contest)
        return false;
    contest->sandboxed = !given.no_sandbox;
    if (!maps_load(contest, given.settings, given.maps, error) ||
        (contest_needs_sandbox(contest) && !(sandbox = sandbox_open(error))))
        return false;
    contest_set_seed(contest, given.seed);
    summary_print_notes(contest);
    Check check = {.contest = contest, .entrant = contest_entrant(contest, 0)};
    if (bot_files(check.entrant->bot)) {
        g_autofree char *file = text_plain(bot_file(check.entrant->bot), G_MAXSIZE);
        printf("The file that plays is %s.\n", file);
    }
    if (!examine(&check, sandbox, error))
        return false;
    print_verdict(&check);
    return true;
}

static const Option options[] = {
    {"set", OPTION_LIST, &given.settings, "KEY=VALUE", .help = "Change a setting of the game"},
    {"maps", OPTION_LIST, &given.maps, "FILE|FOLDER", .help = "Play once on each of these maps"},
    {"seed", OPTION_TEXT, &given.seed, "TEXT", .help = "Play other deals"},
    {"sandbox", OPTION_FLAG, &given.sandbox, .help = "Play in the sandbox (the default)"},
    {"no-sandbox", OPTION_FLAG, &given.no_sandbox, .help = "Let the bot do all that you may do"},
    {0},
};

const Command check_command = {
    .name = "check",
    .arguments = "GAME BOT",
    .min_arguments = 2,
    .max_arguments = 2,
    .summary = "Play a bot as a competition would, and say what happened",
    .options = options,
    .run = run,
};
