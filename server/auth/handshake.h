// Handlers for getting in, and for registering a name.
#pragma once

#include "server/auth/client.h"

// What clients are checked against.
typedef struct {
    Players *players;
    const uint8_t *server_id;
} Handshake;

void handshake_hello(const Handshake *handshake, Client *client,
                     const Parlor__ClientMessage *message);
void handshake_login(const Handshake *handshake, Client *client,
                     const Parlor__ClientMessage *message);
void handshake_enrol(const Handshake *handshake, Client *client,
                     const Parlor__ClientMessage *message);
