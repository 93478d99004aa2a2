// Tells a client that gets no connection why, encrypted if it has to be, and hangs up.
#pragma once

#include "common/net/stream.h"

typedef struct TurnAway TurnAway;

// The options must outlive it.
TurnAway *turn_away_new(struct event_base *loop, const StreamAcceptOptions *options);
void turn_away_free(TurnAway *turn_away);

// Takes over an accepted socket. The bytes are few. While many are being told, it only hangs up.
void turn_away_socket(TurnAway *turn_away, int socket, const void *bytes, size_t size);
