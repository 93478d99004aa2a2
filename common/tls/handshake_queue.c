#include "common/tls/handshake_queue.h"

#include "common/base/clock.h"

enum {
    HANDSHAKE_BUDGET_MICROSECONDS = 2000 // in one pass
};

struct HandshakeQueue {
    GQueue waiting;
    struct event *next_pass;
};

static void on_pass(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    HandshakeQueue *queue = data;
    int64_t deadline = g_get_monotonic_time() + HANDSHAKE_BUDGET_MICROSECONDS;
    while (queue->waiting.head && g_get_monotonic_time() < deadline) {
        HandshakeTurn *turn = queue->waiting.head->data;
        handshake_queue_remove(queue, turn);
        turn->step(turn->context);
    }
    if (queue->waiting.head)
        clock_arm(queue->next_pass, 0);
}

HandshakeQueue *handshake_queue_new(struct event_base *loop) {
    HandshakeQueue *queue = g_new0(HandshakeQueue, 1);
    queue->next_pass = evtimer_new(loop, on_pass, queue);
    return queue;
}

void handshake_queue_free(HandshakeQueue *queue) {
    event_free(queue->next_pass);
    g_free(queue);
}

void handshake_queue_add(HandshakeQueue *queue, HandshakeTurn *turn) {
    if (turn->link.data)
        return;
    // Arming a timer that is due would put it off.
    if (!queue->waiting.head)
        clock_arm(queue->next_pass, 0);
    turn->link.data = turn;
    g_queue_push_tail_link(&queue->waiting, &turn->link);
}

void handshake_queue_remove(HandshakeQueue *queue, HandshakeTurn *turn) {
    if (turn->link.data)
        g_queue_unlink(&queue->waiting, &turn->link);
    turn->link.data = NULL;
}
