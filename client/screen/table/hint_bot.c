#include "client/screen/table/hint_bot.h"

#include "client/core/limits.h"
#include "client/core/opponents.h"
#include "common/base/child.h"
#include "common/brain/brain.h"
#include "common/rules/settings.h"

struct HintBot {
    const MatchModel *match;
    SeatSession *session;
    Question question;
    Brain *brain;
    HintBotHandler *handler;
    void *context;
    uint32_t turn;
    char *move;
};

static void on_turn(void *context, const Parlor__State *state) {
    HintBot *hint_bot = context;
    if (question_take_state(&hint_bot->question, state))
        brain_ask(hint_bot->brain, &hint_bot->question);
}

static void on_answer(void *context, uint32_t turn, const char *move) {
    HintBot *hint_bot = context;
    hint_bot->turn = turn;
    g_free(hint_bot->move);
    hint_bot->move = g_strdup(move);
    hint_bot->handler(hint_bot->context, NULL);
}

static void on_failed(void *context, Fault fault G_GNUC_UNUSED, const char *why) {
    HintBot *hint_bot = context;
    hint_bot->handler(hint_bot->context, why);
}

static void on_rewind(void *context) {
    HintBot *hint_bot = context;
    hint_bot->handler(hint_bot->context, "The server has gone back some turns. Ask again.");
}

HintBot *hint_bot_new(struct event_base *loop, SeatSession *session, const MatchModel *match,
                      int seat, const char *bot, HintBotHandler *handler, void *context,
                      GError **error) {
    static const BrainHandlers handlers = {.answer = on_answer, .failed = on_failed};
    g_autofree char *program = child_find_program("parlor-bot", error);
    if (!program)
        return NULL;
    g_autofree char *argument = opponents_argument(bot);
    BrainOptions options = {.arguments = (const char *[]){program, argument, "--stdio", NULL}};
    HintBot *hint_bot = g_new(HintBot, 1);
    *hint_bot =
        (HintBot){.match = match, .session = session, .handler = handler, .context = context};
    hint_bot->brain = brain_start(loop, &options, &handlers, hint_bot);
    question_take_table(&hint_bot->question, match->table, seat);
    int tick_ms = game_tick_ms(match->settings);
    if (!hint_bot->question.time_ms)
        hint_bot->question.time_ms = tick_ms ? tick_ms : ADVICE_MS;
    seat_session_follow(session, on_turn, on_rewind, hint_bot, match_model_state(match, seat));
    return hint_bot;
}

void hint_bot_free(HintBot *hint_bot) {
    if (!hint_bot)
        return;
    seat_session_unfollow(hint_bot->session);
    brain_free(hint_bot->brain);
    g_free(hint_bot->move);
    g_free(hint_bot);
}

const char *hint_bot_move(const HintBot *hint_bot) {
    const Parlor__State *state = match_model_state(hint_bot->match, hint_bot->question.seat);
    return state && state->turn == hint_bot->turn ? hint_bot->move : NULL;
}
