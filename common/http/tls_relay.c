#include "common/http/tls_relay.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <fcntl.h>
#include <unistd.h>

#include "common/http/limits.h"

enum {
    RELAYED_BYTES = 16 * 1024 // at a time, in each direction
};

struct TlsRelay {
    Stream *outside;
    struct bufferevent *inside;
    bool inside_closed;
    void (*ended)(void *context);
    void *context;
};

static void pass_in(void *context) {
    TlsRelay *relay = context;
    char bytes[RELAYED_BYTES];
    ssize_t count = stream_read(relay->outside, bytes, sizeof bytes);
    if (count == STREAM_ENDED) {
        relay->ended(relay->context);
    } else if (count > 0 && (bufferevent_get_enabled(relay->inside) & EV_WRITE)) {
        bufferevent_write(relay->inside, bytes, (size_t)count);
        if (evbuffer_get_length(bufferevent_get_output(relay->inside)) > RELAYED_BYTES)
            stream_pause_reading(relay->outside);
    }
}

static void pass_out(void *context) {
    TlsRelay *relay = context;
    struct evbuffer *answer = bufferevent_get_input(relay->inside);
    size_t size = evbuffer_get_length(answer);
    size_t taken = stream_write(relay->outside, evbuffer_pullup(answer, -1), size);
    evbuffer_drain(answer, taken);
    if (taken < size)
        bufferevent_disable(relay->inside, EV_READ);
    else if (relay->inside_closed)
        stream_end_output(relay->outside);
    else if (!(bufferevent_get_enabled(relay->inside) & EV_READ))
        bufferevent_enable(relay->inside, EV_READ);
}

static void on_answer(struct bufferevent *inside G_GNUC_UNUSED, void *relay) {
    pass_out(relay);
}

static void on_taken(struct bufferevent *inside G_GNUC_UNUSED, void *relay) {
    stream_resume_reading(((TlsRelay *)relay)->outside);
}

// A refusal may come before the whole request is in, and must still get out.
static void on_inside_closed(struct bufferevent *inside, short what, void *context) {
    TlsRelay *relay = context;
    bufferevent_disable(inside, EV_WRITE);
    stream_resume_reading(relay->outside);
    relay->inside_closed |= (what & BEV_EVENT_READING) != 0;
    pass_out(relay);
}

TlsRelay *tls_relay_new(struct event_base *loop, int socket, const StreamAcceptOptions *options,
                        void (*ended)(void *context), void *context) {
    static const StreamHandlers handlers = {pass_in, pass_out};
    int pair[2], outside = fcntl(socket, F_DUPFD_CLOEXEC, 0);
    if (outside < 0)
        return NULL;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, pair) != 0) {
        close(outside);
        return NULL;
    }
    setsockopt(pair[0], SOL_SOCKET, SO_SNDBUF, &(int){SOCKET_BUFFER_BYTES / 2}, sizeof(int));
    dup3(pair[0], socket, O_CLOEXEC);
    close(pair[0]);
    TlsRelay *relay = g_new(TlsRelay, 1);
    *relay = (TlsRelay){.outside = stream_accept(loop, outside, options, &handlers, relay),
                        .inside = bufferevent_socket_new(loop, pair[1], BEV_OPT_CLOSE_ON_FREE),
                        .ended = ended,
                        .context = context};
    bufferevent_setcb(relay->inside, on_answer, on_taken, on_inside_closed, relay);
    bufferevent_enable(relay->inside, EV_READ | EV_WRITE);
    return relay;
}

void tls_relay_free(TlsRelay *relay) {
    stream_free(relay->outside);
    bufferevent_free(relay->inside);
    g_free(relay);
}
