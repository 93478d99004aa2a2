#include "bot/arena/league/api/audience.h"

#include "common/base/clock.h"

enum {
    GATHERING_MS = 50,
    // Each listener then fetches all the standings, so more of them hear of it less often.
    STANDINGS_MS_FOR_EACH_LISTENER = 10,
    KEEP_ALIVE_MS = 45000, // proxies end a stream that is silent for a minute
};

static const char *const TOPIC_NAMES[] = {"league", "standings",  "me",
                                          "draft",  "comparison", "students"};

struct Audience {
    GPtrArray *listeners; // oldest first
    struct event *sending, *keeping_alive;
    int64_t next_standings_ms;
};

typedef struct {
    Audience *audience;
    Request *request;
    int64_t who;
    unsigned unsent;
} Listener;

static void send_text(const Listener *listener, GString *text) {
    g_autoptr(GBytes) event = g_string_free_to_bytes(text);
    request_send_event(listener->request, event);
}

static void send_topics(Listener *listener, unsigned topics) {
    GString *names = NULL;
    for (size_t topic = 0; topic < G_N_ELEMENTS(TOPIC_NAMES); topic++) {
        if (!(topics >> topic & 1))
            continue;
        names = names ? g_string_append_c(names, ',') : g_string_new("data: {\"changed\":[");
        g_string_append_printf(names, "\"%s\"", TOPIC_NAMES[topic]);
    }
    listener->unsent &= ~topics;
    if (names)
        send_text(listener, g_string_append(names, "]}\n\n"));
}

static void on_sending(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                       void *context) {
    Audience *audience = context;
    int64_t wait_ms = audience->next_standings_ms - clock_now_ms();
    unsigned held_back = wait_ms > 0 ? TOPIC_STANDINGS : 0, wanted = 0;
    for (guint index = 0; index < audience->listeners->len; index++) {
        Listener *listener = audience->listeners->pdata[index];
        wanted |= listener->unsent;
        send_topics(listener, listener->unsent & ~held_back);
    }
    if (wanted & held_back)
        clock_arm(audience->sending, GATHERING_MS);
    else if (wanted & TOPIC_STANDINGS)
        audience->next_standings_ms =
            clock_now_ms() + (int64_t)audience->listeners->len * STANDINGS_MS_FOR_EACH_LISTENER;
}

static void on_keeping_alive(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                             void *context) {
    Audience *audience = context;
    for (guint index = 0; index < audience->listeners->len; index++)
        send_text(audience->listeners->pdata[index], g_string_new(":\n\n"));
    if (audience->listeners->len > 0)
        clock_arm(audience->keeping_alive, KEEP_ALIVE_MS);
}

Audience *audience_new(struct event_base *loop) {
    Audience *audience = g_new(Audience, 1);
    *audience = (Audience){.listeners = g_ptr_array_new_with_free_func(g_free),
                           .sending = evtimer_new(loop, on_sending, audience),
                           .keeping_alive = evtimer_new(loop, on_keeping_alive, audience)};
    return audience;
}

void audience_free(Audience *audience) {
    g_ptr_array_unref(audience->listeners);
    event_free(audience->sending);
    event_free(audience->keeping_alive);
    g_free(audience);
}

static void on_gone(void *context) {
    Listener *listener = context;
    g_ptr_array_remove(listener->audience->listeners, listener);
}

static void end_all_but_newest(Audience *audience, int64_t who, int kept) {
    for (guint index = audience->listeners->len; index-- > 0;) {
        const Listener *listener = audience->listeners->pdata[index];
        if (listener->who != who || kept-- > 0)
            continue;
        request_end_stream(listener->request);
        g_ptr_array_remove_index(audience->listeners, index);
    }
}

void audience_add(Audience *audience, Request *request, int64_t listener) {
    end_all_but_newest(audience, listener, MAX_STREAMS_OF_ONE_TOKEN - 1);
    Listener *added = g_new(Listener, 1);
    *added = (Listener){audience, request, listener, 0};
    g_ptr_array_add(audience->listeners, added);
    request_start_stream(request, on_gone, added);
    unsigned own =
        listener == TO_TEACHER ? TOPIC_STUDENTS : TOPIC_ME | TOPIC_DRAFT | TOPIC_COMPARISON;
    send_topics(added, TOPIC_LEAGUE | TOPIC_STANDINGS | (listener == TO_EVERYBODY ? 0 : own));
    if (!evtimer_pending(audience->keeping_alive, NULL))
        clock_arm(audience->keeping_alive, KEEP_ALIVE_MS);
}

static unsigned topics_for(const Listener *listener, int64_t member, unsigned topics) {
    bool is_addressed = member == TO_EVERYBODY || member == listener->who;
    if (listener->who == TO_TEACHER)
        return (is_addressed ? topics & ~(unsigned)TOPIC_ME : 0) |
               (topics & TOPIC_ME ? TOPIC_STUDENTS : 0);
    unsigned hidden = TOPIC_STUDENTS | (listener->who == TO_EVERYBODY ? TOPIC_ME : 0);
    return is_addressed ? topics & ~hidden : 0;
}

void audience_announce(void *context, int64_t member, unsigned topics) {
    Audience *audience = context;
    for (guint index = 0; index < audience->listeners->len; index++) {
        Listener *listener = audience->listeners->pdata[index];
        listener->unsent |= topics_for(listener, member, topics);
    }
    if (audience->listeners->len > 0 && !evtimer_pending(audience->sending, NULL))
        clock_arm(audience->sending, GATHERING_MS);
}

void audience_dismiss(Audience *audience, int64_t member) {
    end_all_but_newest(audience, member, 0);
}
