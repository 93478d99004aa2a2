#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/bench/speed/load/load.h"

void load_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_printerr("load: %s\n", g_strdup_vprintf(format, arguments));
    va_end(arguments);
    _Exit(1);
}

void peer_open_socket(Peer *peer) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)peer->load->plan.port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    peer->socket = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(peer->socket, (struct sockaddr *)&address, sizeof address) != 0)
        load_fail("connection %d failed: %s", peer->index, g_strerror(errno));
    setsockopt(peer->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
}

void peer_begin_tls(Peer *peer) {
    if (!peer->load->plan.tls)
        return;
    peer->tls = tls_session_connect(NULL, peer->socket);
    fcntl(peer->socket, F_SETFL, O_NONBLOCK);
    tls_session_shake_hands(peer->tls);
    fcntl(peer->socket, F_SETFL, 0);
}

void peer_finish_tls(Peer *peer) {
    if (peer->tls && tls_session_shake_hands(peer->tls) != TLS_DONE)
        load_fail("the handshake of connection %d failed", peer->index);
}

void peer_connect(Peer *peer) {
    peer_open_socket(peer);
    peer_begin_tls(peer);
    peer_finish_tls(peer);
}

void peer_flush(Peer *peer) {
    GString *output = peer->output;
    if (output->len == 0)
        return;
    if (peer->load->plan.paced)
        peer->sent_at = g_get_monotonic_time();
    ssize_t sent = peer->tls ? (ssize_t)tls_session_write(peer->tls, output->str, output->len)
                             : send(peer->socket, output->str, output->len, MSG_NOSIGNAL);
    if (sent != (ssize_t)output->len)
        load_fail("cannot send: %s", g_strerror(errno));
    g_string_truncate(output, 0);
}

void peer_receive(Peer *peer) {
    char bytes[64 * 1024];
    do {
        ssize_t count = peer->tls ? tls_session_read(peer->tls, bytes, sizeof bytes)
                                  : recv(peer->socket, bytes, sizeof bytes, 0);
        if (count <= 0)
            load_fail("the server closed connection %d", peer->index);
        g_string_append_len(peer->input, bytes, count);
    } while (peer->tls && tls_session_has_input(peer->tls));
}

void peer_note_reveal(Peer *peer) {
    Load *load = peer->load;
    load->reveals++;
    if (!load->plan.paced)
        return;
    gint64 last_move = MAX(peer->sent_at, load->peers[peer->index ^ 1].sent_at);
    gint64 latency = g_get_monotonic_time() - last_move;
    g_array_append_val(load->latencies, latency);
}
