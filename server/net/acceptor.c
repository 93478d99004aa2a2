#include "server/net/acceptor.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "server/net/connection.h"

struct Listener {
    Server *server;
    int socket;
    bool starved; // the last accept found no file descriptor
    struct event *readable, *retry;
};

static void admit(Server *server, int socket, const char *address) {
    const Limits *limits = &server->options.limits;
    Peer *peer = peer_get(server, address);
    const char *refusal = NULL;
    if (server->connections.length >= (guint)limits->connections)
        refusal = "The server is full: it is at its limit of connections.";
    else if (peer->connections >= limits->connections_per_address)
        refusal = "Your address is at its limit of connections to this server.";

    if (server->paused_at_ms) {
        connection_turn_away(socket, REFUSAL(PAUSED), NULL);
    } else if (refusal) {
        log_line(server->log, "%s is turned away: %s", address, refusal);
        connection_turn_away(socket, REFUSAL(LIMIT), refusal);
    } else {
        setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        connection_open(server, socket, peer);
    }
}

// The socket would stay readable, and the loop would spin.
static void rest(Listener *listener) {
    if (!listener->starved)
        log_line(listener->server->log, "new connections must wait: %s", g_strerror(errno));
    listener->starved = true;
    event_del(listener->readable);
    clock_arm(listener->retry, ACCEPT_RETRY_MS);
}

static void on_readable(evutil_socket_t socket, short what G_GNUC_UNUSED, void *data) {
    Listener *listener = data;
    server_wake(listener->server);
    for (int i = 0; i < ACCEPTS_PER_PASS; i++) {
        struct sockaddr_storage from;
        socklen_t size = sizeof from;
        int accepted =
            accept4(socket, (struct sockaddr *)&from, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (accepted < 0) {
            if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM)
                rest(listener);
            return;
        }
        listener->starved = false;
        char address[INET6_ADDRSTRLEN] = "";
        getnameinfo((struct sockaddr *)&from, size, address, sizeof address, NULL, 0,
                    NI_NUMERICHOST);
        admit(listener->server, accepted, address);
    }
}

static void on_retry(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    event_add(((Listener *)data)->readable, NULL);
}

Listener *listener_new(Server *server, int socket) {
    Listener *listener = g_new(Listener, 1);
    *listener = (Listener){
        .server = server,
        .socket = socket,
        .readable = event_new(server->loop, socket, EV_READ | EV_PERSIST, on_readable, listener),
        .retry = evtimer_new(server->loop, on_retry, listener),
    };
    event_add(listener->readable, NULL);
    return listener;
}

void listener_free(Listener *listener) {
    event_free(listener->readable);
    event_free(listener->retry);
    close(listener->socket);
    g_free(listener);
}
