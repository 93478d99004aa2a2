#include "server/net/address_quota.h"

Peer *peer_get(Server *server, const char *address) {
    Peer *peer = g_hash_table_lookup(server->peers, address);
    if (!peer) {
        peer = g_new0(Peer, 1);
        g_strlcpy(peer->address, address, sizeof peer->address);
        g_hash_table_insert(server->peers, peer->address, peer);
    }
    return peer;
}

double peer_guesses_left(const Server *server, Peer *peer) {
    return allowance_left(&peer->guesses, server->options.limits.guesses_per_minute / 60.0,
                          GUESS_BURST_SECONDS, server->now_ms);
}

static gboolean is_forgettable(void *address G_GNUC_UNUSED, void *value, void *server) {
    Peer *peer = value;
    peer_guesses_left(server, peer);
    return peer->connections == 0 && peer->matches == 0 && peer->guesses.spent == 0;
}

void peers_sweep(Server *server) {
    g_hash_table_foreach_remove(server->peers, is_forgettable, server);
}
