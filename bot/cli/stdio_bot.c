#include "bot/cli/stdio_bot.h"

#include <stdio.h>
#include <string.h>

#include "bot/runtime/launch.h"
#include "bot/strategies/registry.h"
#include "common/base/error.h"
#include "common/brain/limits.h"

typedef struct {
    const Bot *bot;
    const Game *game; // of the match in progress
    StrategyRun run;
} Serving;

static bool answer(Serving *serving, const char *line, Scratch *scratch, GError **error) {
    Question question;
    if (!question_read_line(&question, line, strlen(line), scratch, error))
        return false;
    if (question.turn == 1 || question.game != serving->game) {
        strategy_run_clear(&serving->run);
        serving->game = question.game;
        if (!strategy_choose(&serving->run.choice, bot_argument(serving->bot), question.game,
                             error))
            return false;
    }
    const char *move = strategy_run_choose(&serving->run, &question);
    if (!move)
        return error_failure(error, "no game of %s has such a view", question.game->name);
    return (puts(move) >= 0 && fflush(stdout) == 0) ||
           error_failure(error, "the answer cannot be written");
}

static bool answer_all(Serving *serving, GError **error) {
    g_autoptr(Scratch) scratch = scratch_new();
    enum {
        ROOM = MAX_QUESTION_LINE_BYTES + 2 // with the newline and the NUL
    };
    g_autofree char *line = g_malloc(ROOM);
    for (int number = 1; fgets(line, ROOM, stdin); number++) {
        size_t size = strlen(line);
        if (size == ROOM - 1 && line[size - 1] != '\n')
            return error_failure(error, "Line %d of the input is longer than %d bytes.", number,
                                 MAX_QUESTION_LINE_BYTES);
        scratch_reset(scratch);
        g_autoptr(GError) problem = NULL;
        if (*g_strstrip(line) && !answer(serving, line, scratch, &problem))
            return error_failure(error, "Line %d of the input: %s", number, problem->message);
    }
    return true;
}

bool stdio_bot_serve(const Bot *bot, GError **error) {
    if (bot_kind(bot) != BOT_BUILT_IN)
        return launch_in_our_place(bot, error);
    Serving serving = {.bot = bot};
    bool served = answer_all(&serving, error);
    strategy_run_clear(&serving.run);
    return served;
}
