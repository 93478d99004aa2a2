// Hands over the States of one seat, or of a spectator, each once and in order. Those that were
// missed, by a late start or a lost connection, are fetched from the server first.
#pragma once

#include "common/session/link.h"

typedef struct CatchUp CatchUp;

// Runs inside catch_up_take_state and catch_up_take_reply. It must not free the CatchUp.
typedef void StateHandler(void *context, const Parlor__State *state);

typedef struct {
    const char *match;       // copied
    int seat;                // one that the link holds, or -1 for a spectator
    bool every_step;         // else only the turns on which the seat must move
    uint32_t max_past_steps; // older ones are skipped; 0 is no limit
    StateHandler *handler;
    void *context;
} CatchUpOptions;

CatchUp *catch_up_new(Link *link, const CatchUpOptions *options);
void catch_up_free(CatchUp *catch_up);

// A State of that seat, as it arrives.
void catch_up_take_state(CatchUp *catch_up, const Parlor__State *state);
// True if the message was the answer to its own request.
bool catch_up_take_reply(CatchUp *catch_up, const Parlor__ServerMessage *message);
// Call it from the link's `ready`. The link may be a new one.
void catch_up_reconnected(CatchUp *catch_up, Link *link);
