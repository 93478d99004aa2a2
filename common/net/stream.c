#include "common/net/stream.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/base/limits.h"

typedef enum {
    STREAM_OPEN,
    STREAM_CONNECTING,
    STREAM_UNDECIDED, // accepted; the first bytes will tell whether it is TLS
    STREAM_SHAKING_HANDS,
    STREAM_DROPPING, // the peer has been told that it must use TLS
    STREAM_FAILED,   // before it was open
} StreamState;

struct Stream {
    const StreamHandlers *handlers;
    void *context;
    TlsSession *tls;        // NULL if it is plain
    struct event *readable; // NULL while it is connecting
    struct event *writable; // only while it is connecting, or its socket is full
    struct event *reminder; // only while there is news that the socket will not announce
    int socket;             // -1 once it has failed
    StreamState state;
    bool paused, has_connected, has_one_byte;
    struct event_base *loop;
    const char *failure;
    StreamTarget target;                 // with the addresses that are still untried
    const StreamAcceptOptions *accepted; // NULL if it was not
    HandshakeTurn turn;
};

static void close_socket(Stream *stream) {
    if (stream->turn.step)
        handshake_queue_remove(stream->accepted->handshakes, &stream->turn);
    g_clear_pointer(&stream->readable, event_free);
    g_clear_pointer(&stream->writable, event_free);
    g_clear_pointer(&stream->reminder, event_free);
    g_clear_pointer(&stream->tls, tls_session_free);
    if (stream->socket >= 0)
        close(stream->socket);
    stream->socket = -1;
}

static void on_readable(evutil_socket_t socket, short what, void *data);

static void remind(Stream *stream) {
    bool is_needed =
        stream->state == STREAM_FAILED ||
        (stream->state == STREAM_OPEN && stream->tls && tls_session_has_input(stream->tls));
    if (!is_needed || stream->paused) {
        g_clear_pointer(&stream->reminder, event_free);
        return;
    }
    if (!stream->reminder)
        stream->reminder = evtimer_new(stream->loop, on_readable, stream);
    clock_arm(stream->reminder, 0);
}

static void fail(Stream *stream, const char *failure) {
    close_socket(stream);
    stream->state = STREAM_FAILED;
    stream->failure = failure;
    remind(stream);
}

static void await(Stream *stream, short what, event_callback_fn then, int timeout_ms) {
    g_clear_pointer(&stream->writable, event_free);
    stream->writable = event_new(stream->loop, stream->socket, what, then, stream);
    if (timeout_ms)
        clock_arm(stream->writable, timeout_ms);
    else
        event_add(stream->writable, NULL);
}

static void on_writable(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                        void *data) {
    Stream *stream = data;
    g_clear_pointer(&stream->writable, event_free);
    stream->handlers->writable(stream->context);
}

static void watch_input(Stream *stream) {
    if (stream->readable && !stream->paused && stream->state != STREAM_SHAKING_HANDS)
        event_add(stream->readable, NULL);
    remind(stream);
}

static void open_stream(Stream *stream) {
    stream->state = STREAM_OPEN;
    stream->has_connected = true;
    watch_input(stream);
    on_writable(stream->socket, EV_WRITE, stream);
}

static void on_handshake_ready(evutil_socket_t socket, short what, void *data);

static void shake_hands(void *data) {
    Stream *stream = data;
    TlsProgress progress = tls_session_shake_hands(stream->tls);
    if (progress == TLS_ENDED)
        fail(stream, tls_session_failure(stream->tls));
    else if (progress != TLS_DONE) // whoever accepted it keeps a deadline
        await(stream, progress == TLS_WANTS_INPUT ? EV_READ : EV_WRITE, on_handshake_ready,
              stream->accepted ? 0 : CONNECT_TIMEOUT_MS);
    else if (stream->accepted ||
             (stream->target.trust && server_trust_check(stream->target.trust, stream->tls)))
        open_stream(stream);
    else
        fail(stream, "its key is not trusted");
}

static void on_handshake_ready(evutil_socket_t socket G_GNUC_UNUSED, short what, void *data) {
    Stream *stream = data;
    if (!(what & (EV_READ | EV_WRITE)))
        fail(stream, "it does not answer");
    else if (stream->accepted)
        handshake_queue_add(stream->accepted->handshakes, &stream->turn);
    else
        shake_hands(stream);
}

static void set_least_input(const Stream *stream, int bytes) {
    setsockopt(stream->socket, SOL_SOCKET, SO_RCVLOWAT, &bytes, sizeof bytes);
}

static void go_on_plainly(Stream *stream) {
    stream->state = address_peer_is_loopback(stream->socket) ? STREAM_OPEN : STREAM_DROPPING;
    if (stream->state == STREAM_OPEN)
        return;
    const GString *refusal = stream->accepted->plain_refusal;
    if (refusal)
        send(stream->socket, refusal->str, refusal->len, MSG_NOSIGNAL);
    shutdown(stream->socket, SHUT_WR);
    stream->failure = "It does not use encryption.";
}

// One byte cannot tell: a plain frame of 22 bytes begins as TLS does.
static void decide(Stream *stream) {
    char first[2] = {0};
    ssize_t count = recv(stream->socket, first, sizeof first, MSG_PEEK);
    if (count < 0 && errno == EAGAIN)
        return;
    if (count == 1 && first[0] == TLS_FIRST_BYTES[0] && !stream->has_one_byte) {
        stream->has_one_byte = true;
        set_least_input(stream, sizeof first);
        return;
    }
    if (stream->has_one_byte)
        set_least_input(stream, 1);
    if (memcmp(first, TLS_FIRST_BYTES, sizeof first) != 0) {
        go_on_plainly(stream);
        return;
    }
    event_del(stream->readable);
    stream->state = STREAM_SHAKING_HANDS;
    stream->tls = tls_session_accept(stream->accepted->identity, stream->socket);
    stream->turn = (HandshakeTurn){.step = shake_hands, .context = stream};
    handshake_queue_add(stream->accepted->handshakes, &stream->turn);
}

static void on_readable(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                        void *data) {
    Stream *stream = data;
    if (stream->state == STREAM_UNDECIDED)
        decide(stream);
    if (stream->reminder && stream->state == STREAM_OPEN)
        remind(stream); // the handler may not read this time
    if (stream->state != STREAM_UNDECIDED && stream->state != STREAM_SHAKING_HANDS)
        stream->handlers->readable(stream->context);
}

static void take_socket(Stream *stream) {
    setsockopt(stream->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    stream->failure = NULL;
    stream->readable =
        event_new(stream->loop, stream->socket, EV_READ | EV_PERSIST, on_readable, stream);
}

Stream *stream_accept(struct event_base *loop, int socket, const StreamAcceptOptions *options,
                      const StreamHandlers *handlers, void *context) {
    Stream *stream = g_new(Stream, 1);
    *stream = (Stream){.loop = loop,
                       .handlers = handlers,
                       .context = context,
                       .socket = socket,
                       .accepted = options,
                       .state = options->identity ? STREAM_UNDECIDED : STREAM_OPEN,
                       .has_connected = true};
    take_socket(stream);
    watch_input(stream);
    return stream;
}

static void connect_next(Stream *stream);

static void on_connect_ended(evutil_socket_t socket, short what, void *data) {
    Stream *stream = data;
    const StreamTarget *target = &stream->target;
    int failure = ETIMEDOUT;
    if (what & EV_WRITE)
        getsockopt(socket, SOL_SOCKET, SO_ERROR, &failure, &(socklen_t){sizeof failure});
    if (failure) {
        stream->failure = g_strerror(failure);
        connect_next(stream);
        return;
    }
    take_socket(stream);
    if (target->encryption == ENCRYPT_NEVER ||
        (target->encryption == ENCRYPT_OFF_LOOPBACK && address_peer_is_loopback(socket))) {
        open_stream(stream);
        return;
    }
    stream->state = STREAM_SHAKING_HANDS;
    stream->tls =
        tls_session_connect(target->trust ? server_trust_host(target->trust) : NULL, socket);
    shake_hands(stream);
}

static bool choose_source(const Stream *stream, const AddressList *peer) {
    struct sockaddr_in source = {.sin_family = AF_INET,
                                 .sin_addr = {stream->target.loopback_source}};
    return !source.sin_addr.s_addr || peer->ai_family != AF_INET ||
           !address_is_loopback(peer->ai_addr) ||
           bind(stream->socket, (struct sockaddr *)&source, sizeof source) == 0;
}

static void connect_next(Stream *stream) {
    while (close_socket(stream), stream->target.addresses) {
        const AddressList *address = stream->target.addresses;
        stream->target.addresses = address->ai_next;
        int own = stream->socket =
            socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
        if (own >= 0 && choose_source(stream, address) &&
            (connect(own, address->ai_addr, address->ai_addrlen) == 0 || errno == EINPROGRESS)) {
            await(stream, EV_WRITE, on_connect_ended, CONNECT_TIMEOUT_MS);
            return;
        }
        stream->failure = g_strerror(errno);
    }
    fail(stream, stream->failure);
}

Stream *stream_connect(struct event_base *loop, const StreamTarget *target,
                       const StreamHandlers *handlers, void *context) {
    Stream *stream = g_new(Stream, 1);
    *stream = (Stream){.loop = loop,
                       .handlers = handlers,
                       .context = context,
                       .target = *target,
                       .state = STREAM_CONNECTING,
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

const uint8_t *stream_certificate(const Stream *stream) {
    return stream->tls ? tls_session_fingerprint(stream->tls)->certificate : NULL;
}

ssize_t stream_read(Stream *stream, void *bytes, size_t size) {
    if (stream->state != STREAM_OPEN && stream->state != STREAM_DROPPING)
        return stream->state == STREAM_FAILED ? STREAM_ENDED : 0;
    if (stream->tls) {
        ssize_t count = tls_session_read(stream->tls, bytes, size);
        remind(stream);
        return count;
    }
    ssize_t count = recv(stream->socket, bytes, size, 0);
    if (count > 0)
        return stream->state == STREAM_OPEN ? count : 0;
    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        return 0;
    if (count < 0)
        stream->failure = g_strerror(errno);
    return STREAM_ENDED;
}

const char *stream_failure(const Stream *stream) {
    return stream->tls ? tls_session_failure(stream->tls) : stream->failure;
}

void stream_pause_reading(Stream *stream) {
    stream->paused = true;
    if (stream->readable)
        event_del(stream->readable);
    remind(stream);
}

void stream_resume_reading(Stream *stream) {
    stream->paused = false;
    watch_input(stream);
}

static size_t write_plainly(const Stream *stream, const void *bytes, size_t size) {
    ssize_t sent = send(stream->socket, bytes, size, MSG_NOSIGNAL);
    return sent >= 0 ? (size_t)sent : errno == EAGAIN ? 0 : size;
}

size_t stream_write(Stream *stream, const void *bytes, size_t size) {
    if (size == 0)
        return 0;
    if (stream->state == STREAM_UNDECIDED)
        decide(stream);
    // A program on this machine may wait for us to speak first.
    if (stream->state == STREAM_UNDECIDED && address_peer_is_loopback(stream->socket))
        stream->state = STREAM_OPEN;
    if (stream->state == STREAM_FAILED || stream->state == STREAM_DROPPING)
        return size;
    if (stream->state != STREAM_OPEN || stream->writable)
        return 0;
    size_t taken = stream->tls ? tls_session_write(stream->tls, bytes, size)
                               : write_plainly(stream, bytes, size);
    if (taken < size)
        await(stream, EV_WRITE, on_writable, 0);
    return taken;
}

void stream_end_output(Stream *stream) {
    if (stream->tls && stream->state == STREAM_OPEN)
        tls_session_end_output(stream->tls);
    shutdown(stream->socket, SHUT_WR);
}

void stream_finish(Stream *stream, const void *bytes, size_t size, int timeout_ms) {
    int64_t deadline_ms = clock_now_ms() + timeout_ms;
    char dropped[BUFSIZ];
    size_t sent = 0;
    for (int64_t left_ms = timeout_ms; stream->state == STREAM_OPEN && left_ms >= 0;
         left_ms = deadline_ms - clock_now_ms()) {
        g_clear_pointer(&stream->writable, event_free);
        sent += stream_write(stream, (const char *)bytes + sent, size - sent);
        struct pollfd awaited = {stream->socket, sent < size ? POLLIN | POLLOUT : POLLIN, 0};
        if ((!stream->reminder && poll(&awaited, 1, (int)left_ms) == 0) ||
            stream_read(stream, dropped, sizeof dropped) == STREAM_ENDED)
            return;
    }
}
