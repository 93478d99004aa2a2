#include "common/net/turn_away.h"

#include <stdio.h>

#include "common/base/clock.h"

enum {
    MAX_BEING_TOLD = 64,
    TELLING_MS = 5000,
};

struct TurnAway {
    struct event_base *loop;
    const StreamAcceptOptions *options;
    GHashTable *refusals; // a set
};

typedef struct {
    TurnAway *owner;
    Stream *stream;
    GString *unsent;
    struct event *deadline;
} Refusal;

static void refusal_free(void *pointer) {
    Refusal *refusal = pointer;
    stream_free(refusal->stream);
    g_string_free(refusal->unsent, true);
    event_free(refusal->deadline);
    g_free(refusal);
}

static void on_deadline(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                        void *refusal) {
    g_hash_table_remove(((Refusal *)refusal)->owner->refusals, refusal);
}

static void on_readable(void *context) {
    Refusal *refusal = context;
    char dropped[BUFSIZ];
    if (stream_read(refusal->stream, dropped, sizeof dropped) == STREAM_ENDED)
        g_hash_table_remove(refusal->owner->refusals, refusal);
}

static void on_writable(void *context) {
    Refusal *refusal = context;
    GString *unsent = refusal->unsent;
    g_string_erase(unsent, 0, (gssize)stream_write(refusal->stream, unsent->str, unsent->len));
    if (unsent->len == 0)
        stream_end_output(refusal->stream);
}

TurnAway *turn_away_new(struct event_base *loop, const StreamAcceptOptions *options) {
    TurnAway *turn_away = g_new(TurnAway, 1);
    *turn_away = (TurnAway){loop, options, g_hash_table_new_full(NULL, NULL, refusal_free, NULL)};
    return turn_away;
}

void turn_away_free(TurnAway *turn_away) {
    g_hash_table_unref(turn_away->refusals);
    g_free(turn_away);
}

void turn_away_socket(TurnAway *turn_away, int socket, const void *bytes, size_t size) {
    static const StreamHandlers handlers = {on_readable, on_writable};
    Refusal *refusal = g_new(Refusal, 1);
    *refusal = (Refusal){
        .owner = turn_away,
        .stream = stream_accept(turn_away->loop, socket, turn_away->options, &handlers, refusal),
        .unsent = g_string_new_len(bytes, (gssize)size),
        .deadline = evtimer_new(turn_away->loop, on_deadline, refusal),
    };
    on_writable(refusal);
    if (refusal->unsent->len == 0 || g_hash_table_size(turn_away->refusals) >= MAX_BEING_TOLD) {
        refusal_free(refusal);
        return;
    }
    clock_arm(refusal->deadline, TELLING_MS);
    g_hash_table_add(turn_away->refusals, refusal);
}
