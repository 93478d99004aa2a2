// HTTPS for evhttp, which must choose a connection's kind before it sees the socket. The relay
// takes the socket over, and leaves under its number one end of a pair that carries the plain
// bytes.
#pragma once

#include "common/net/stream.h"

typedef struct TlsRelay TlsRelay;

// NULL if there are no file descriptors for it. No event may be watching the socket. `ended` runs
// from the loop once the peer has gone, and must free the relay.
TlsRelay *tls_relay_new(struct event_base *loop, int socket, const StreamAcceptOptions *options,
                        void (*ended)(void *context), void *context);
void tls_relay_free(TlsRelay *relay);
