// A roomful that logs in at the same moment, from a process of its own.
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/bench/speed/load/load.h"

enum {
    LOWEST_PRIORITY = 19
};

static void hold_output(const Peer *peer, int held) {
    setsockopt(peer->socket, IPPROTO_TCP, TCP_CORK, &held, sizeof held);
}

static void log_in_together(Load *load) {
    Peer *peers = g_new(Peer, (size_t)load->plan.logins), *end = peers + load->plan.logins;
    for (Peer *peer = peers; peer < end; peer++) {
        *peer = (Peer){load, load->peer_count + (int)(peer - peers), .input = g_string_new(""),
                       .output = g_string_new("")};
        peer_open_socket(peer);
        hold_output(peer, 1);
        peer_begin_tls(peer);
    }
    for (Peer *peer = peers; peer < end; peer++)
        hold_output(peer, 0);
    for (Peer *peer = peers; peer < end; peer++) {
        peer_finish_tls(peer);
        parlor_send_login(peer);
    }
    for (Peer *peer = peers; peer < end; peer++)
        while (!peer->is_welcome) {
            peer_receive(peer);
            g_string_erase(
                peer->input, 0,
                (gssize)parlor_dialect.take(peer, (uint8_t *)peer->input->str, peer->input->len));
        }
}

pid_t rush_start(Load *load) {
    pid_t child = fork();
    if (child != 0)
        return child;
    // It shares a core with the players, whose delay must be the server's doing alone.
    if (nice(LOWEST_PRIORITY) < 0)
        load_fail("cannot lower the rush's priority");
    log_in_together(load);
    _Exit(0);
}

bool rush_has_ended(pid_t rush) {
    int status = 0;
    pid_t ended = waitpid(rush, &status, WNOHANG);
    if (ended < 0 || status != 0)
        load_fail("the rush of logins failed");
    return ended != 0;
}
