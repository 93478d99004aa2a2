// Puts the server's parts together, and runs its loop. A pass reads, applies, commits and then
// sends: handlers only queue their output, so nobody is told anything that the store does not have.
// Accounts and results wait longer, until the store has them on the disk.
#pragma once

#include "common/store/store.h"
#include "server/core/server_context.h"

typedef struct Server Server;

typedef struct {
    const uint8_t *id;
    unsigned connections, players, matches;
    size_t stalled_bytes;
    bool paused;
} ServerStatus;

// Takes the store, and goes on with its unfinished matches.
Server *server_new(const ServerOptions *options, Store *store, GError **error);
void server_free(Server *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, server_free)

const ServerContext *server_context(const Server *server);
ServerStatus server_status(const Server *server);

// Takes the listening socket, and serves until SIGTERM or SIGINT.
void server_run(Server *server, int socket);

// For a caller that drives the loop itself: takes a connected socket, and runs one pass.
void server_admit(Server *server, int socket, const char *address);
void server_pass(Server *server, bool wait);
