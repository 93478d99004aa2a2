#include "common/brain/feed.h"

#include <string.h>

#include "common/base/clock.h"
#include "common/base/message.h"
#include "common/brain/limits.h"
#include "common/rules/registry.h"

struct Feed {
    struct event_base *loop;
    Link *link;
    FeedHandler *handler;
    void *context;
    char *match;
    Question question;  // what is the same on every turn, and the last turn handed over
    uint32_t next_step; // where to look for the turn after that

    // While missed turns are fetched: the State that is due, and the request for the next page.
    Parlor__State *held;
    uint32_t request;
    struct event *retry;

    uint32_t due_turn; // 0 when no move is due
    bool was_sent;     // since the link last came up
    uint32_t move_turn;
    char move[MAX_MOVE_BYTES + 1];
    Fault fault;
    char *detail;
};

static void take_table(Feed *feed, const Parlor__Table *table) {
    if ((size_t)feed->question.seat < table->n_seats)
        feed->question.seed = table->seats[feed->question.seat]->seed;
    for (size_t i = 0; i < table->n_settings; i++)
        if (strcmp(table->settings[i]->key, "move_ms") == 0)
            feed->question.time_ms = (int)g_ascii_strtoll(table->settings[i]->value, NULL, 10);
}

Feed *feed_new(struct event_base *loop, Link *link, const Parlor__Table *table, int seat,
               FeedHandler *handler, void *context) {
    const Game *game = registry_find(table->game, NULL);
    if (!game)
        return NULL;
    Feed *feed = g_new(Feed, 1);
    *feed = (Feed){
        .loop = loop,
        .link = link,
        .handler = handler,
        .context = context,
        .match = g_strdup(table->match),
        .question = {.game = game, .seat = seat},
    };
    take_table(feed, table);
    return feed;
}

static void hold(Feed *feed, const Parlor__State *state) {
    if (feed->held)
        parlor__state__free_unpacked(g_steal_pointer(&feed->held), NULL);
    feed->held = state ? message_copy(state) : NULL;
}

void feed_free(Feed *feed) {
    if (!feed)
        return;
    hold(feed, NULL);
    g_clear_pointer(&feed->retry, event_free);
    g_free(feed->match);
    g_free(feed->detail);
    g_free(feed);
}

static void send_what_is_due(Feed *feed) {
    if (feed->due_turn == 0 || feed->was_sent)
        return;
    if (feed->move_turn == feed->due_turn) {
        link_move(feed->link, feed->match, feed->question.seat, feed->move_turn, feed->move);
        feed->was_sent = true;
    } else if (feed->fault) {
        Parlor__Forfeit forfeit = PARLOR__FORFEIT__INIT;
        forfeit.match = feed->match;
        forfeit.seat = (uint32_t)feed->question.seat;
        forfeit.fault = (char *)fault_name(feed->fault);
        forfeit.detail = feed->detail;
        link_send(feed->link, &forfeit.base);
        feed->was_sent = true;
    }
}

static void hand_over(Feed *feed, const Parlor__State *state) {
    Question *question = &feed->question;
    const ProtobufCMessage *view = registry_unwrap_view(question->game, state->view);
    if (!view || state->n_legal == 0 || state->turn <= question->turn)
        return;
    question->turn = state->turn;
    question->legal_count = state->n_legal;
    question->legal = state->legal;
    question->view = view;
    feed->next_step = state->step + 1;
    feed->handler(feed->context, question, state->turn == feed->due_turn);
}

static void fetch(Feed *feed) {
    Parlor__GetViews get = PARLOR__GET_VIEWS__INIT;
    get.match = feed->match;
    get.seat = feed->question.seat;
    get.from = feed->next_step;
    feed->request = link_request(feed->link, &get.base);
}

void feed_take_state(Feed *feed, const Parlor__State *state) {
    uint32_t due_turn = state->n_legal > 0 ? state->turn : 0;
    feed->was_sent &= due_turn == feed->due_turn;
    feed->due_turn = due_turn;
    send_what_is_due(feed);
    if (due_turn == 0 || feed->fault)
        return;
    if (!feed->request && due_turn <= feed->question.turn + 1) {
        hand_over(feed, state);
        return;
    }
    hold(feed, state);
    if (!feed->request)
        fetch(feed);
}

static void stop_fetching(Feed *feed) {
    feed->request = 0;
    g_clear_pointer(&feed->retry, event_free);
    hold(feed, NULL);
}

static void catch_up(Feed *feed) {
    if (feed->held)
        hand_over(feed, feed->held);
    stop_fetching(feed);
}

static void take_views(Feed *feed, const Parlor__Views *views) {
    for (size_t i = 0; i < views->n_states; i++)
        if (views->states[i]->turn <= feed->held->turn)
            hand_over(feed, views->states[i]);
    if (views->more && feed->question.turn + 1 < feed->held->turn) {
        feed->next_step = views->next;
        fetch(feed);
    } else {
        catch_up(feed);
    }
}

static void on_retry(int descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *feed) {
    fetch(feed);
}

static void take_reply(Feed *feed, const Parlor__ServerMessage *message) {
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_VIEWS) {
        take_views(feed, message->views);
    } else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_ERROR &&
               message->error->code == PARLOR__ERROR__CODE__TOO_FAST) {
        if (!feed->retry)
            feed->retry = evtimer_new(feed->loop, on_retry, feed);
        clock_arm(feed->retry, FEED_RETRY_MS);
    } else {
        catch_up(feed); // a bot with a gap in its past is better than none
    }
}

bool feed_take(Feed *feed, const Parlor__ServerMessage *message) {
    if (feed->request && message->request == feed->request) {
        take_reply(feed, message);
        return true;
    }
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_STATE) {
        const Parlor__State *state = message->state;
        if (state->seat == feed->question.seat && strcmp(state->match, feed->match) == 0)
            feed_take_state(feed, state);
    } else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_TABLE &&
               strcmp(message->table->match, feed->match) == 0) {
        take_table(feed, message->table);
    }
    return false;
}

void feed_reconnected(Feed *feed) {
    stop_fetching(feed);
    feed->due_turn = 0; // until the State comes again
}

void feed_answer(Feed *feed, uint32_t turn, const char *move) {
    feed->move_turn = turn;
    g_strlcpy(feed->move, move, sizeof feed->move);
    send_what_is_due(feed);
}

void feed_forfeit(Feed *feed, Fault fault, const char *detail) {
    if (feed->fault)
        return;
    feed->fault = fault;
    feed->detail = g_strdup(detail);
    send_what_is_due(feed);
}
