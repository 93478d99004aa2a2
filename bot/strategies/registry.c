#include "bot/strategies/registry.h"

#include <string.h>

#include "common/base/error.h"
#include "common/rules/registry.h"
#include "game_list.h"

static const char *choose_at_random(void *memory G_GNUC_UNUSED, const Question *question,
                                    Random *dice) {
    return question->legal[random_below(dice, (int)question->legal_count)];
}

static const Strategy random_strategy = {
    .name = "random",
    .help = "plays any legal move",
    .choose = choose_at_random,
};

#define DECLARE_SET(name) extern const StrategySet name##_strategies;
EACH_GAME_WITH_BOTS(DECLARE_SET)

// A game with no set still has `random`.
static const StrategySet *set_of(const Game *game) {
#define FIND_SET(id)                                                                               \
    if (strcmp(game->name, #id) == 0)                                                              \
        return &id##_strategies;
    EACH_GAME_WITH_BOTS(FIND_SET)
    return NULL;
}

const Strategy *strategy_at(const Game *game, int index) {
    if (index == 0)
        return &random_strategy;
    const StrategySet *set = set_of(game);
    return set ? set->strategies[index - 1] : NULL;
}

static const Strategy *find(const char *text, const Game *only) {
    size_t length = strcspn(text, ":");
    for (const Game *const *game = registry_games; *game; game++) {
        const Strategy *strategy;
        for (int i = 0; (!only || only == *game) && (strategy = strategy_at(*game, i)); i++)
            if (g_ascii_strncasecmp(strategy->name, text, length) == 0 && !strategy->name[length])
                return strategy;
    }
    return NULL;
}

bool strategy_exists(const char *text, const Game *game) {
    return find(text, game) != NULL;
}

char *strategy_list_names(const Game *only) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Game *const *game = registry_games; *game; game++) {
        const Strategy *strategy;
        for (int i = 0; (!only || only == *game) && (strategy = strategy_at(*game, i)); i++)
            if (!g_ptr_array_find_with_equal_func(names, strategy->name, g_str_equal, NULL))
                g_ptr_array_add(names, (char *)strategy->name);
    }
    g_ptr_array_add(names, NULL);
    return g_strjoinv(", ", (char **)names->pdata);
}

bool strategy_choose(StrategyChoice *choice, const char *text, const Game *game, GError **error) {
    const Strategy *strategy = find(text, game);
    if (!strategy) {
        g_autofree char *names = strategy_list_names(game);
        return error_usage(error, "There is no built-in bot '%s' for %s. There are: %s.", text,
                           game ? game->name : "any game", names);
    }
    const char *colon = strchr(text, ':');
    gint64 parameter = strategy->default_parameter;
    if (colon && strategy->max_parameter == 0)
        return error_usage(error, "The bot '%s' takes no number after a colon.", strategy->name);
    if (colon && !g_ascii_string_to_signed(colon + 1, 10, strategy->min_parameter,
                                           strategy->max_parameter, &parameter, NULL))
        return error_usage(error, "In '%s', the colon must be followed by a number from %d to %d.",
                           text, strategy->min_parameter, strategy->max_parameter);
    *choice = (StrategyChoice){strategy, (int)parameter};
    return true;
}

const char *strategy_run_choose(StrategyRun *run, const Question *question) {
    const Strategy *strategy = run->choice.strategy;
    if (!run->started && strategy != &random_strategy)
        run->view_is_sound = set_of(question->game)->view_is_sound;
    if (run->view_is_sound && !run->view_is_sound(question))
        return NULL;
    if (!run->started) {
        run->started = true;
        run->dice = random_from_number(question->seed);
        run->memory = strategy->start ? strategy->start(question, run->choice.parameter) : NULL;
    }
    return strategy->choose(run->memory, question, &run->dice);
}

void strategy_run_clear(StrategyRun *run) {
    if (run->started && run->choice.strategy->free)
        run->choice.strategy->free(run->memory);
    *run = (StrategyRun){.choice = run->choice};
}
