#include "common/net/stream.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/base/limits.h"

struct Stream {
    struct event_base *loop;
    const StreamHandlers *handlers;
    void *context;
    const AddressList *untried;
    struct event *readable; // NULL while it is connecting
    struct event *writable; // only while it is connecting, or its socket is full
    int socket;             // -1 once no address is left
    int failure;            // an errno
    in_addr_t loopback_source;
    bool has_connected, paused;
};

static void close_socket(Stream *stream) {
    g_clear_pointer(&stream->readable, event_free);
    g_clear_pointer(&stream->writable, event_free);
    if (stream->socket >= 0)
        close(stream->socket);
    stream->socket = -1;
}

static void on_readable(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                        void *data) {
    const Stream *stream = data;
    stream->handlers->readable(stream->context);
}

static void on_writable(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                        void *data) {
    Stream *stream = data;
    g_clear_pointer(&stream->writable, event_free);
    stream->handlers->writable(stream->context);
}

static void watch_input(Stream *stream) {
    if (!stream->readable || stream->paused)
        return;
    if (stream->has_connected)
        event_add(stream->readable, NULL);
    else
        clock_arm(stream->readable, 0); // there is only the failure to tell
}

static void begin(Stream *stream) {
    setsockopt(stream->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    stream->has_connected = true;
    stream->failure = 0;
    stream->readable =
        event_new(stream->loop, stream->socket, EV_READ | EV_PERSIST, on_readable, stream);
    watch_input(stream);
}

Stream *stream_accept(struct event_base *loop, int socket, const StreamHandlers *handlers,
                      void *context) {
    Stream *stream = g_new(Stream, 1);
    *stream = (Stream){.loop = loop, .handlers = handlers, .context = context, .socket = socket};
    begin(stream);
    return stream;
}

static void connect_next(Stream *stream);

static void on_connect_ended(evutil_socket_t socket, short what, void *data) {
    Stream *stream = data;
    stream->failure = ETIMEDOUT;
    if (what & EV_WRITE)
        getsockopt(socket, SOL_SOCKET, SO_ERROR, &stream->failure, &(socklen_t){sizeof(int)});
    if (stream->failure) {
        connect_next(stream);
        return;
    }
    begin(stream);
    on_writable(socket, what, stream);
}

static bool choose_source(const Stream *stream, const AddressList *peer) {
    struct sockaddr_in source = {.sin_family = AF_INET, .sin_addr = {stream->loopback_source}};
    return !stream->loopback_source || !address_is_ipv4_loopback(peer) ||
           bind(stream->socket, (struct sockaddr *)&source, sizeof source) == 0;
}

static void connect_next(Stream *stream) {
    while (close_socket(stream), stream->untried) {
        const AddressList *address = stream->untried;
        stream->untried = address->ai_next;
        int own = stream->socket =
            socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
        if (own >= 0 && choose_source(stream, address) &&
            (connect(own, address->ai_addr, address->ai_addrlen) == 0 || errno == EINPROGRESS)) {
            stream->writable = event_new(stream->loop, own, EV_WRITE, on_connect_ended, stream);
            clock_arm(stream->writable, CONNECT_TIMEOUT_MS);
            return;
        }
        stream->failure = errno;
    }
    stream->readable = evtimer_new(stream->loop, on_readable, stream);
    watch_input(stream);
}

Stream *stream_connect(struct event_base *loop, const StreamTarget *target,
                       const StreamHandlers *handlers, void *context) {
    Stream *stream = g_new(Stream, 1);
    *stream = (Stream){.loop = loop,
                       .handlers = handlers,
                       .context = context,
                       .untried = target->addresses,
                       .loopback_source = target->loopback_source,
                       .socket = -1};
    connect_next(stream);
    return stream;
}

void stream_free(Stream *stream) {
    if (!stream)
        return;
    close_socket(stream);
    g_free(stream);
}

bool stream_has_connected(const Stream *stream) {
    return stream->has_connected;
}

ssize_t stream_read(Stream *stream, void *bytes, size_t size) {
    if (!stream->has_connected)
        return stream->socket < 0 ? STREAM_ENDED : 0;
    ssize_t count = recv(stream->socket, bytes, size, 0);
    if (count > 0)
        return count;
    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        return 0;
    if (count < 0)
        stream->failure = errno;
    return STREAM_ENDED;
}

const char *stream_failure(const Stream *stream) {
    return stream->failure ? g_strerror(stream->failure) : NULL;
}

void stream_pause_reading(Stream *stream) {
    stream->paused = true;
    if (stream->readable)
        event_del(stream->readable);
}

void stream_resume_reading(Stream *stream) {
    stream->paused = false;
    watch_input(stream);
}

size_t stream_write(Stream *stream, const void *bytes, size_t size) {
    if (stream->writable || size == 0)
        return 0;
    ssize_t sent = send(stream->socket, bytes, size, MSG_NOSIGNAL);
    size_t taken = sent >= 0 ? (size_t)sent : errno == EAGAIN ? 0 : size;
    if (taken < size) {
        stream->writable = event_new(stream->loop, stream->socket, EV_WRITE, on_writable, stream);
        event_add(stream->writable, NULL);
    }
    return taken;
}

void stream_end_output(Stream *stream) {
    shutdown(stream->socket, SHUT_WR);
}

void stream_turn_away(struct event_base *loop G_GNUC_UNUSED, int socket, const void *bytes,
                      size_t size) {
    send(socket, bytes, size, MSG_NOSIGNAL);
    close(socket);
}

void stream_finish(Stream *stream, const void *bytes, size_t size, int timeout_ms) {
    int64_t deadline_ms = clock_now_ms() + timeout_ms;
    char dropped[BUFSIZ];
    size_t sent = 0;
    for (int64_t left_ms = timeout_ms; stream->has_connected && left_ms >= 0;
         left_ms = deadline_ms - clock_now_ms()) {
        g_clear_pointer(&stream->writable, event_free);
        sent += stream_write(stream, (const char *)bytes + sent, size - sent);
        struct pollfd awaited = {stream->socket, sent < size ? POLLIN | POLLOUT : POLLIN, 0};
        if (poll(&awaited, 1, (int)left_ms) == 0 ||
            stream_read(stream, dropped, sizeof dropped) == STREAM_ENDED)
            return;
    }
}
