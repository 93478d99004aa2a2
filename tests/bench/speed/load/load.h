// The load generator's connections, and the dialects in which they talk to a server.
#pragma once

#include <event2/event.h>
#include <glib.h>
#include <stdbool.h>

#include "common/tls/tls_session.h"

typedef struct {
    int port, server_pid;
    int matches, per_connection, rounds;
    int sheep, spectators;
    bool paced; // each seat moves once a second
    bool tls;
    int logins; // measure while this many more log in at once
    int warm_up_ms, measure_ms;
    int until_finished; // stop after this many matches, not after a time
} Plan;

typedef struct Load Load;

// Connections 2n and 2n + 1 play against each other.
typedef struct {
    Load *load;
    int index, socket;
    TlsSession *tls;
    bool is_welcome;
    struct event *readable;
    GString *input, *output;
    gint64 sent_at;
} Peer;

typedef struct {
    const char *name;
    // Connects, and queues the first messages. Peers are opened in order.
    void (*open)(Peer *peer);
    // Handles whole messages, queues the answers, and returns the bytes that it used.
    size_t (*take)(Peer *peer, const uint8_t *bytes, size_t size);
} Dialect;

struct Load {
    Plan plan;
    const Dialect *dialect;
    struct event_base *loop;
    Peer *peers;
    int peer_count;
    gint64 reveals;    // turns that a seat or spectator has been told of
    gint64 finished;   // matches
    GArray *latencies; // microseconds from a round's last move to each reveal
};

extern const Dialect parlor_dialect, relay_dialect, colyseus_dialect;

G_GNUC_NORETURN void load_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);

// These block. peer_receive adds to the peer's input.
void peer_connect(Peer *peer);
void peer_flush(Peer *peer);
void peer_receive(Peer *peer);

// The steps of peer_connect. Only the first and the last block.
void peer_open_socket(Peer *peer);
void peer_begin_tls(Peer *peer);
void peer_finish_tls(Peer *peer);

void peer_note_reveal(Peer *peer);

// Sends a guest's Hello and Login together.
void parlor_send_login(Peer *peer);

pid_t rush_start(Load *load);
bool rush_has_ended(pid_t rush);
