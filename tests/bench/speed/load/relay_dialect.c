// For the bare relay, a move is any bytes and so is a reveal.
#include "tests/bench/speed/load/load.h"

static void move(Peer *peer) {
    g_string_append(peer->output, "rock");
}

static void open_peer(Peer *peer) {
    peer_connect(peer);
    move(peer);
}

static size_t take(Peer *peer, const uint8_t *bytes G_GNUC_UNUSED, size_t size) {
    peer_note_reveal(peer);
    move(peer);
    return size;
}

const Dialect relay_dialect = {"relay", open_peer, take};
