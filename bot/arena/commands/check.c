// `parlor-arena check`: plays a bot briefly and says in a beginner's words what is wrong.
#include <stdio.h>
#include <string.h>

#include "bot/arena/commands/commands.h"
#include "bot/arena/commands/trial.h"
#include "bot/arena/contest/contest.h"
#include "common/base/error.h"
#include "common/cli/settings_arguments.h"
#include "common/rules/registry.h"

enum {
    LOG_LINES_FROM_START = 15,
    LOG_LINES_FROM_END = 25,
};

// Settings that keep a trial brief, where the game has them.
static const struct {
    const char *key, *value;
} brief_settings[] = {{"rounds", "20"}, {"ticks", "100"}};

#define CLASSIC_GAME "rps"
#define CLASSIC_ROUNDS "1000"
static const struct {
    const char *opponent;
    double needed_percent;
} classic_test[] = {{"historian:2", 60}, {"sequential", 95}};

static struct {
    char **settings;
    char *seed;
    bool sandbox;
} given = {.seed = "check"};

typedef struct {
    Trials *trials;
    const Bot *bot;
    const Game *game;
    bool has_fault, has_warnings;
} Check;

static void print_lines(const char *title, const char *text) {
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);
    int count = (int)g_strv_length(lines);
    int left_out = count - LOG_LINES_FROM_START - LOG_LINES_FROM_END;
    if (count > 0)
        printf("  %s\n", title);
    for (int i = 0; i < count; i++) {
        if (i == LOG_LINES_FROM_START && left_out > 1) {
            printf("  | [%d more lines]\n", left_out);
            i += left_out;
        }
        printf("  | %s\n", lines[i]);
    }
}

static void print_times(const BrainTimes *times, const Settings *settings) {
    if (times->answers == 0)
        return;
    printf("  Start-up and the first move took %.0f ms.\n", times->first_ms);
    if (times->answers == 1)
        return;
    int move_ms = settings_number(settings, "move_ms");
    printf("  The slowest move took %.1f ms, on turn %u", times->slowest_ms, times->slowest_turn);
    if (move_ms > 0 && times->slowest_ms > move_ms)
        printf(": too slow. Time beyond %d ms a move comes out of %d ms for the whole game.\n",
               move_ms, settings_number(settings, "bank_ms"));
    else if (move_ms > 0)
        printf("; %d ms are allowed.\n", move_ms);
    else
        printf(".\n");
}

static void print_result(Check *check, const TrialResult *result, const Settings *settings) {
    if (result->fault)
        printf("  Your bot is out (%s). %s\n", fault_name(result->fault), result->why);
    print_times(&result->times, settings);
    print_lines("What it printed to its log:", result->log);
    check->has_fault |= result->fault != FAULT_NONE;
    check->has_warnings |=
        bot_kind(check->bot) == BOT_COURSE_BRAIN && strstr(result->log, "Warning: on tick") != NULL;
}

static bool play(Check *check, const Settings *settings, const char *opponent_name, int seat,
                 TrialResult *result, GError **error) {
    fflush(stdout);
    g_autofree char *seed = g_strdup_printf("%s%s", given.seed, seat ? "'" : "");
    Trial trial = {settings, seed, opponent_name, seat};
    return trials_play(check->trials, &trial, result, error);
}

static bool play_briefly(Check *check, const Settings *wanted, GError **error) {
    g_autoptr(Settings) settings = settings_copy(wanted);
    for (size_t i = 0; i < G_N_ELEMENTS(brief_settings); i++)
        if (settings_find(check->game, brief_settings[i].key, NULL) &&
            !settings_is_given(settings, brief_settings[i].key))
            settings_put(settings, brief_settings[i].key, brief_settings[i].value);

    const char *opponent = check->game->min_seats > 1 ? "random" : NULL;
    for (int seat = 0; seat < (opponent ? 2 : 1) && !check->has_fault; seat++) {
        if (opponent)
            printf("A short game of %s against %s, in seat %d:\n", check->game->name, opponent,
                   seat);
        else
            printf("A short game of %s:\n", check->game->name);
        g_auto(TrialResult) result = {0};
        if (!play(check, settings, opponent, seat, &result, error))
            return false;
        if (!result.fault)
            printf("  It played to the end, and scored %g%s.\n", result.score,
                   check->game->fewer_is_better ? " (fewer is better)" : "");
        print_result(check, &result, settings);
    }
    return true;
}

static bool take_classic_test(Check *check, const Settings *wanted, GError **error) {
    g_autoptr(Settings) settings = settings_copy(wanted);
    settings_put(settings, "rounds", CLASSIC_ROUNDS);
    printf("The classic test, " CLASSIC_ROUNDS " rounds against each:\n");
    bool passes = true;
    for (size_t i = 0; i < G_N_ELEMENTS(classic_test) && !check->has_fault; i++) {
        g_auto(TrialResult) result = {0};
        if (!play(check, settings, classic_test[i].opponent, 0, &result, error))
            return false;
        double percent = 100 * result.score / (result.score + result.opponent_score);
        passes &= percent >= classic_test[i].needed_percent && !result.fault;
        printf("  %.2f%% of the points against %s; %g%% are needed.\n", percent,
               classic_test[i].opponent, classic_test[i].needed_percent);
        if (result.fault)
            print_result(check, &result, settings);
    }
    printf("  Your bot %s the classic test.\n", passes ? "passes" : "fails");
    return true;
}

static bool examine(Check *check, const Settings *settings, GError **error) {
    if (bot_problem(check->bot)) {
        printf("Your bot cannot start.\n");
        print_lines("The cause:", bot_problem(check->bot));
        check->has_fault = true;
        return true;
    }
    if (!play_briefly(check, settings, error))
        return false;
    return check->has_fault || strcmp(check->game->name, CLASSIC_GAME) != 0 ||
           take_classic_test(check, settings, error);
}

static bool run(char **arguments, GError **error) {
    const Game *game = registry_find(arguments[0], error);
    g_autoptr(Settings) settings =
        game ? settings_arguments_parse(game, given.settings, error) : NULL;
    g_autoptr(Sandbox) sandbox = NULL;
    if (!settings || !contest_check_seed(given.seed, error) ||
        (given.sandbox && !(sandbox = sandbox_open(error))))
        return false;
    g_autoptr(Bot) bot = bot_open(arguments[1], game, error);
    g_autoptr(Trials) trials = bot ? trials_open(bot, settings, sandbox, error) : NULL;
    Check check = {.trials = trials, .bot = bot, .game = game};
    if (!trials || !examine(&check, settings, error))
        return false;
    printf("\n%s %s\n", bot_name(bot),
           check.has_fault      ? "is not ready: see the cause above."
           : check.has_warnings ? "plays, but stands still on the ticks that its log warns of."
                                : "is ready to play.");
    return true;
}

static const Option options[] = {
    {"set", OPTION_LIST, &given.settings, "KEY=VALUE", .help = "a setting of the game"},
    {"seed", OPTION_TEXT, &given.seed, "TEXT", .help = "play other deals"},
    {"sandbox", OPTION_FLAG, &given.sandbox, .help = "play in the sandbox, as in a competition"},
    {0},
};

const Command check_command = {
    .name = "check",
    .arguments = "GAME BOT",
    .min_arguments = 2,
    .max_arguments = 2,
    .summary = "Play a bot briefly, and say what is wrong with it",
    .options = options,
    .run = run,
};
