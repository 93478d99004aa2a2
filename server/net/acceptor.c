#include "server/net/acceptor.h"

#include <errno.h>
#include <netdb.h>
#include <unistd.h>

struct Acceptor {
    ServerContext *context;
    ConnectionPool *pool;
    int socket;
    bool starved; // the last accept found no file descriptor
    struct event *readable, *retry;
};

// The socket would stay readable, and the loop would spin.
static void rest(Acceptor *acceptor) {
    if (!acceptor->starved)
        server_log_line(acceptor->context->log, "new connections must wait: %s", g_strerror(errno));
    acceptor->starved = true;
    event_del(acceptor->readable);
    clock_arm(acceptor->retry, ACCEPT_RETRY_MS);
}

static void on_readable(evutil_socket_t socket, short what G_GNUC_UNUSED, void *data) {
    Acceptor *acceptor = data;
    for (int i = 0; i < ACCEPTS_PER_PASS; i++) {
        struct sockaddr_storage from;
        socklen_t size = sizeof from;
        int accepted =
            accept4(socket, (struct sockaddr *)&from, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (accepted < 0) {
            if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM)
                rest(acceptor);
            return;
        }
        acceptor->starved = false;
        char address[INET6_ADDRSTRLEN] = "";
        getnameinfo((struct sockaddr *)&from, size, address, sizeof address, NULL, 0,
                    NI_NUMERICHOST);
        connection_pool_admit(acceptor->pool, accepted, address);
    }
}

static void on_retry(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    event_add(((Acceptor *)data)->readable, NULL);
}

Acceptor *acceptor_new(ServerContext *context, ConnectionPool *pool, int socket) {
    Acceptor *acceptor = g_new(Acceptor, 1);
    *acceptor = (Acceptor){
        .context = context,
        .pool = pool,
        .socket = socket,
        .readable = event_new(context->loop, socket, EV_READ | EV_PERSIST, on_readable, acceptor),
        .retry = evtimer_new(context->loop, on_retry, acceptor),
    };
    event_add(acceptor->readable, NULL);
    return acceptor;
}

void acceptor_free(Acceptor *acceptor) {
    event_free(acceptor->readable);
    event_free(acceptor->retry);
    close(acceptor->socket);
    g_free(acceptor);
}
