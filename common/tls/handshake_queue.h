// Spreads the work of TLS handshakes over the passes of a loop, first come first served, so that a
// crowd at the door does not hold up those who are in.
#pragma once

#include <event2/event.h>
#include <glib.h>

typedef struct HandshakeQueue HandshakeQueue;

// A place in the queue. Its owner sets the first two, and zeroes the rest.
typedef struct {
    void (*step)(void *context);
    void *context;
    GList link;
} HandshakeTurn;

HandshakeQueue *handshake_queue_new(struct event_base *loop);
// It must be empty.
void handshake_queue_free(HandshakeQueue *queue);

// `step` runs once, from the loop. Both are safe to call twice.
void handshake_queue_add(HandshakeQueue *queue, HandshakeTurn *turn);
void handshake_queue_remove(HandshakeQueue *queue, HandshakeTurn *turn);
