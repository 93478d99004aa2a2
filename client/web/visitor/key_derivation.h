// Derives room keys from passwords on a thread, one at a time, as each takes 200 ms. That also
// bounds how fast anybody can guess. A password that it has seen lately costs nothing.
#pragma once

#include <event2/event.h>

#include "common/net/proof.h"

typedef struct KeyDerivation KeyDerivation;
typedef struct KeyOrder KeyOrder;

KeyDerivation *key_derivation_new(struct event_base *loop);
// Every order must be done or cancelled.
void key_derivation_free(KeyDerivation *derivation);

// `done` runs from the loop, and ends the order's life.
KeyOrder *key_derivation_order(KeyDerivation *derivation, const char *password,
                               const uint8_t *server_id,
                               void (*done)(void *context, const ProofKey *key), void *context);
void key_derivation_cancel(KeyOrder *order);
