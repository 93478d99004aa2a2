// The server's state, and its loop. A pass reads, applies, commits and then sends: handlers only
// queue their output, so nobody is told anything that the store does not have.
#pragma once

#include <event2/event.h>

#include "common/base/scratch.h"
#include "common/net/proof.h"
#include "server/core/server_limits.h"
#include "server/core/server_log.h"

typedef struct Connection Connection;
typedef struct Store Store;

typedef struct {
    const char *name;
    const char *invite;        // NULL unless the server is private
    const char *room_password; // NULL unless the room is locked
    bool trusting;
    bool quiet;
    Limits limits;
} ServerOptions;

typedef struct {
    uint64_t connections, messages, moves, refusals, matches_finished, commits, failed_commits;
    uint64_t bytes_received, bytes_queued;
} Counters;

typedef struct {
    ServerOptions options;
    uint8_t room_public_key[PUBLIC_KEY_BYTES];
    struct event_base *loop;
    Store *store;
    Log *log;
    Counters counters;
    int64_t now_ms;   // when the input or timer in hand was taken up
    Scratch *scratch; // reset before each message and timer
    GString *frame;   // the State that is being sent
    uint32_t request; // the number of the request in hand

    GQueue connections;
    GPtrArray *with_output; // connections to write to after the commit
    GPtrArray *with_input;  // those whose budget ran out with frames in hand
    GPtrArray *departing;   // closed, but still at their tables
    size_t stalled_bytes;   // output that sockets did not take
    GHashTable *peers;      // by address
    GHashTable *players;    // by name key
    unsigned players_online;

    GHashTable *matches; // by code: the unfinished, and the finished that are still in memory
    GQueue unfinished;   // newest first
    GQueue recent;       // finished, with nobody at the table; newest first
    size_t recent_bytes;
    uint64_t last_serial;
    GPtrArray *unsaved; // matches that have changed since the last commit
    size_t journal_bytes, snapshot_bytes;
    GPtrArray *enrolled; // players who have registered since then
    GHashTable *queues;  // by game and settings: the matches that wait for bots
    struct event *lobby_news;

    int64_t paused_at_ms; // not 0 while the store cannot be written
    struct event *store_retry, *sweep, *signals[2];
    bool stopping;
} Server;

// Takes the store, and goes on with its unfinished matches.
Server *server_new(const ServerOptions *options, Store *store, GError **error);
void server_free(Server *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, server_free)

// Serves until SIGTERM or SIGINT.
void server_run(Server *server);
// One pass, for a caller that drives the loop itself.
void server_pass(Server *server, bool wait);

// Starts the handling of a timer or of a connection's input.
void server_wake(Server *server);
