#include "client/screen/table/adviser.h"

#include "client/core/limits.h"
#include "client/core/opponents.h"
#include "common/base/child.h"
#include "common/brain/brain.h"
#include "common/brain/feed.h"

struct Adviser {
    const MatchModel *match;
    int seat;
    Feed *feed;
    Brain *brain;
    AdviserHandler *handler;
    void *context;
    uint32_t turn;
    char *move;
};

static void on_question(void *context, const Question *question, bool due G_GNUC_UNUSED) {
    Adviser *adviser = context;
    int tick_ms = settings_number(adviser->match->settings, "tick_ms");
    Question timed = *question;
    if (!timed.time_ms)
        timed.time_ms = tick_ms ? tick_ms : ADVICE_MS;
    brain_ask(adviser->brain, &timed);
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

Adviser *adviser_new(struct event_base *loop, Link *link, const MatchModel *match, int seat,
                     const char *bot, AdviserHandler *handler, void *context, GError **error) {
    static const BrainHandlers handlers = {.answer = on_answer, .failed = on_failed};
    g_autofree char *program = child_find_program("parlor-bot", error);
    if (!program)
        return NULL;
    g_autofree char *argument = opponents_argument(bot);
    BrainOptions options = {.arguments = (const char *[]){program, argument, "--stdio", NULL}};
    Adviser *adviser = g_new(Adviser, 1);
    *adviser = (Adviser){.match = match, .seat = seat, .handler = handler, .context = context};
    adviser->brain = brain_start(loop, &options, &handlers, adviser);
    adviser->feed = feed_new(loop, link, match->table, seat, on_question, adviser);
    if (match_model_state(match, seat))
        feed_take_state(adviser->feed, match_model_state(match, seat));
    return adviser;
}

void adviser_free(Adviser *adviser) {
    if (!adviser)
        return;
    feed_free(adviser->feed);
    brain_free(adviser->brain);
    g_free(adviser->move);
    g_free(adviser);
}

bool adviser_take(Adviser *adviser, const ServerMessage *message) {
    return feed_take(adviser->feed, message);
}

void adviser_reconnected(Adviser *adviser) {
    feed_reconnected(adviser->feed);
}

const char *adviser_move(const Adviser *adviser) {
    const Parlor__State *state = match_model_state(adviser->match, adviser->seat);
    return state && state->turn == adviser->turn ? adviser->move : NULL;
}
