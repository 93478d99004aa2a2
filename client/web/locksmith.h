// Derives room keys from passwords on a thread, one at a time, as each takes 200 ms. That also
// bounds how fast anybody can guess. A password that it has seen lately costs nothing.
#pragma once

#include <event2/event.h>

#include "common/net/proof.h"

typedef struct Locksmith Locksmith;
typedef struct KeyOrder KeyOrder;

Locksmith *locksmith_new(struct event_base *loop);
// Every order must be done or cancelled.
void locksmith_free(Locksmith *locksmith);

// `done` runs from the loop, and ends the order's life.
KeyOrder *locksmith_order(Locksmith *locksmith, const char *password, const uint8_t *server_id,
                          void (*done)(void *context, const ProofKey *key), void *context);
void locksmith_cancel(KeyOrder *order);
