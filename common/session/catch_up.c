#include "common/session/catch_up.h"

#include "common/base/clock.h"
#include "common/base/message.h"

enum {
    FETCH_RETRY_MS = 250 // after the server says that we ask too fast
};

struct CatchUp {
    Link *link;
    CatchUpOptions options;
    uint32_t last_number; // of the last State handed over
    uint32_t next_step;   // where to look for the one after it

    // While missed States are fetched: the newest one, and the request for the next page.
    Parlor__State *newest;
    uint32_t request;
    struct event *retry;
};

CatchUp *catch_up_new(Link *link, const CatchUpOptions *options) {
    CatchUp *catch_up = g_new(CatchUp, 1);
    *catch_up = (CatchUp){.link = link, .options = *options};
    catch_up->options.match = g_strdup(options->match);
    return catch_up;
}

static void keep_newest(CatchUp *catch_up, const Parlor__State *state) {
    if (catch_up->newest)
        parlor__state__free_unpacked(catch_up->newest, NULL);
    catch_up->newest = state ? message_copy(state) : NULL;
}

static void stop_fetching(CatchUp *catch_up) {
    catch_up->request = 0;
    g_clear_pointer(&catch_up->retry, event_free);
    keep_newest(catch_up, NULL);
}

void catch_up_free(CatchUp *catch_up) {
    if (!catch_up)
        return;
    stop_fetching(catch_up);
    g_free((char *)catch_up->options.match);
    g_free(catch_up);
}

// The wanted States count from 1, with no gaps. The others are 0.
static uint32_t number_of(const CatchUp *catch_up, const Parlor__State *state) {
    if (catch_up->options.every_step)
        return state->step + 1;
    return state->n_legal > 0 ? state->turn : 0;
}

static bool has_gap_before(const CatchUp *catch_up, const Parlor__State *state) {
    return number_of(catch_up, state) - 1 > catch_up->last_number;
}

static void hand_over(CatchUp *catch_up, const Parlor__State *state) {
    uint32_t number = number_of(catch_up, state);
    if (number <= catch_up->last_number)
        return;
    catch_up->last_number = number;
    catch_up->next_step = state->step + 1;
    catch_up->options.handler(catch_up->options.context, state);
}

static void fetch(CatchUp *catch_up) {
    uint32_t present = catch_up->newest->step, limit = catch_up->options.max_past_steps;
    Parlor__GetViews get = PARLOR__GET_VIEWS__INIT;
    get.match = (char *)catch_up->options.match;
    get.seat = catch_up->options.seat;
    get.from = MAX(catch_up->next_step, limit && present > limit ? present - limit : 0);
    catch_up->request = link_request(catch_up->link, &get.base);
}

void catch_up_take_state(CatchUp *catch_up, const Parlor__State *state) {
    if (number_of(catch_up, state) == 0)
        return;
    if (!catch_up->request && !has_gap_before(catch_up, state)) {
        hand_over(catch_up, state);
        return;
    }
    keep_newest(catch_up, state);
    if (!catch_up->request)
        fetch(catch_up);
}

static void finish(CatchUp *catch_up) {
    hand_over(catch_up, catch_up->newest);
    stop_fetching(catch_up);
}

static void take_page(CatchUp *catch_up, const Parlor__Views *page) {
    for (size_t i = 0; i < page->n_states; i++)
        if (number_of(catch_up, page->states[i]) < number_of(catch_up, catch_up->newest))
            hand_over(catch_up, page->states[i]);
    if (page->more && has_gap_before(catch_up, catch_up->newest)) {
        catch_up->next_step = page->next;
        fetch(catch_up);
    } else {
        finish(catch_up);
    }
}

static void on_retry(int descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *catch_up) {
    fetch(catch_up);
}

bool catch_up_take_reply(CatchUp *catch_up, const Parlor__ServerMessage *message) {
    if (!catch_up->request || message->request != catch_up->request)
        return false;
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_VIEWS) {
        take_page(catch_up, message->views);
    } else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_ERROR &&
               message->error->code == PARLOR__ERROR__CODE__TOO_FAST) {
        if (!catch_up->retry)
            catch_up->retry = evtimer_new(link_loop(catch_up->link), on_retry, catch_up);
        clock_arm(catch_up->retry, FETCH_RETRY_MS);
    } else {
        finish(catch_up); // playing on with a gap in the past is better than standing still
    }
    return true;
}

void catch_up_reconnected(CatchUp *catch_up, Link *link) {
    catch_up->link = link;
    stop_fetching(catch_up);
}
