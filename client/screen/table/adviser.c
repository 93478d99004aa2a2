#include "client/screen/table/adviser.h"

#include "client/core/limits.h"
#include "client/core/opponents.h"
#include "common/base/child.h"
#include "common/brain/brain.h"

struct Adviser {
    const MatchModel *match;
    SeatSession *session;
    Question question;
    Brain *brain;
    AdviserHandler *handler;
    void *context;
    uint32_t turn;
    char *move;
};

static void on_turn(void *context, const Parlor__State *state) {
    Adviser *adviser = context;
    if (question_take_state(&adviser->question, state))
        brain_ask(adviser->brain, &adviser->question);
}

static void on_answer(void *context, uint32_t turn, const char *move) {
    Adviser *adviser = context;
    adviser->turn = turn;
    g_free(adviser->move);
    adviser->move = g_strdup(move);
    adviser->handler(adviser->context, NULL);
}

static void on_failed(void *context, Fault fault G_GNUC_UNUSED, const char *why) {
    Adviser *adviser = context;
    adviser->handler(adviser->context, why);
}

Adviser *adviser_new(struct event_base *loop, SeatSession *session, const MatchModel *match,
                     int seat, const char *bot, AdviserHandler *handler, void *context,
                     GError **error) {
    static const BrainHandlers handlers = {.answer = on_answer, .failed = on_failed};
    g_autofree char *program = child_find_program("parlor-bot", error);
    if (!program)
        return NULL;
    g_autofree char *argument = opponents_argument(bot);
    BrainOptions options = {.arguments = (const char *[]){program, argument, "--stdio", NULL}};
    Adviser *adviser = g_new(Adviser, 1);
    *adviser =
        (Adviser){.match = match, .session = session, .handler = handler, .context = context};
    adviser->brain = brain_start(loop, &options, &handlers, adviser);
    question_take_table(&adviser->question, match->table, seat);
    int tick_ms = game_tick_ms(match->settings);
    if (!adviser->question.time_ms)
        adviser->question.time_ms = tick_ms ? tick_ms : ADVICE_MS;
    seat_session_follow(session, on_turn, adviser, match_model_state(match, seat));
    return adviser;
}

void adviser_free(Adviser *adviser) {
    if (!adviser)
        return;
    seat_session_unfollow(adviser->session);
    brain_free(adviser->brain);
    g_free(adviser->move);
    g_free(adviser);
}

const char *adviser_move(const Adviser *adviser) {
    const Parlor__State *state = match_model_state(adviser->match, adviser->question.seat);
    return state && state->turn == adviser->turn ? adviser->move : NULL;
}
