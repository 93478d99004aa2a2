// The floor for any server: bare epoll that pairs connections, and swaps their messages once both
// have sent one. It parses nothing and keeps nothing.
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/socket.h>

enum {
    MAX_CONNECTIONS = 16384,
    MAX_EVENTS = 1024,
    LISTENER = -1,
};

typedef struct {
    int socket;
    ssize_t size;
    char message[64];
} Side;

static Side sides[MAX_CONNECTIONS];

static void watch(int poller, int socket, int index) {
    epoll_ctl(poller, EPOLL_CTL_ADD, socket, &(struct epoll_event){EPOLLIN, {.fd = index}});
}

static void swap(Side *one, Side *other) {
    send(one->socket, other->message, (size_t)other->size, MSG_NOSIGNAL);
    send(other->socket, one->message, (size_t)one->size, MSG_NOSIGNAL);
    one->size = other->size = 0;
}

static int start_listening(void) {
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in address = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    if (bind(listener, (struct sockaddr *)&address, sizeof address) != 0 ||
        listen(listener, SOMAXCONN) != 0)
        return -1;
    getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    printf("listening on 127.0.0.1:%d\n", ntohs(address.sin_port));
    fflush(stdout);
    return listener;
}

// It ends when a connection does.
int main(void) {
    int listener = start_listening(), poller = epoll_create1(0), count = 0;
    if (listener < 0) {
        perror("relay");
        return 1;
    }
    watch(poller, listener, LISTENER);
    for (;;) {
        struct epoll_event events[MAX_EVENTS];
        int ready = epoll_wait(poller, events, MAX_EVENTS, -1);
        for (int i = 0; i < ready; i++) {
            int index = events[i].data.fd;
            if (index == LISTENER && count < MAX_CONNECTIONS) {
                sides[count].socket = accept(listener, NULL, NULL);
                setsockopt(sides[count].socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
                watch(poller, sides[count].socket, count);
                count++;
                continue;
            }
            if (index == LISTENER)
                return 1;
            Side *side = &sides[index], *rival = &sides[index ^ 1];
            side->size = recv(side->socket, side->message, sizeof side->message, 0);
            if (side->size <= 0)
                return 0;
            if (rival->size > 0)
                swap(side, rival);
        }
    }
}
