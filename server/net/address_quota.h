// What is counted for each network address.
#pragma once

#include <netinet/in.h>

#include "server/app/server.h"

// The server owns it, and keeps it while anything is counted.
typedef struct {
    char address[INET6_ADDRSTRLEN];
    int connections;
    int matches;
    Allowance guesses;
} Peer;

Peer *peer_get(Server *server, const char *address);
double peer_guesses_left(const Server *server, Peer *peer);
void peers_sweep(Server *server);
