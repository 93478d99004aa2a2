#include "common/net/channel.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/base/limits.h"

enum {
    READ_BYTES = 64 * 1024,
    MAX_QUEUED_BYTES = 32 * 1024 * 1024,
    DECODING_BUDGET_BYTES = 32 * MAX_SERVER_FRAME_BYTES,
    PINGS_BEFORE_GIVING_UP = 2,
};

struct Channel {
    struct event_base *loop;
    const AddressList *untried;
    ChannelHandlers handlers;
    void *context;
    int socket;
    int connect_error;
    bool connected, flush_planned;
    bool heard;
    int unanswered_pings;
    bool in_handler, freed;
    struct event *readable, *writable, *flush, *timer;
    GString *input, *output;
    Scratch *scratch;
};

static void close_socket(Channel *channel) {
    g_clear_pointer(&channel->readable, event_free);
    g_clear_pointer(&channel->writable, event_free);
    if (channel->socket >= 0)
        close(channel->socket);
    channel->socket = -1;
}

static void give_up(Channel *channel, const char *cause) {
    bool reached = channel->connected;
    channel->connected = false;
    close_socket(channel);
    event_del(channel->timer);
    channel->handlers.broken(channel->context, cause, reached);
}

// A failure to write is left for the next read to find, after the server's last words.
static void write_queued(Channel *channel) {
    GString *output = channel->output;
    if (!channel->connected || output->len == 0)
        return;
    ssize_t sent = send(channel->socket, output->str, output->len, MSG_NOSIGNAL);
    g_string_erase(output, 0, sent < 0 && errno == EAGAIN ? 0 : sent);
    if (output->len > 0)
        event_add(channel->writable, NULL);
}

static void on_flush(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    Channel *channel = data;
    channel->flush_planned = false;
    write_queued(channel);
    if (channel->output->len > MAX_QUEUED_BYTES && channel->socket >= 0)
        give_up(channel, "it has stopped reading");
}

// Returns why the bytes are not the protocol, or NULL.
static const char *deliver_frames(Channel *channel) {
    GString *input = channel->input;
    size_t used = 0;
    Frame frame;
    FrameStatus status = FRAME_INCOMPLETE;
    while (!channel->freed &&
           (status = frame_find((const uint8_t *)input->str + used, input->len - used,
                                MAX_SERVER_FRAME_BYTES, &frame)) == FRAME_READY) {
        scratch_reset(channel->scratch);
        const ProtobufCMessage *message =
            scratch_unpack(channel->scratch, &parlor__server_message__descriptor, frame.message,
                           frame.message_size, DECODING_BUDGET_BYTES);
        if (!message)
            return "what it sent is not Parlor's protocol";
        used += frame.size;
        channel->handlers.message(channel->context, (const Parlor__ServerMessage *)message, &frame);
    }
    g_string_erase(input, 0, (gssize)used);
    return status == FRAME_TOO_LARGE ? "it sent a frame that is too large" : NULL;
}

static void on_readable(evutil_socket_t socket, short what G_GNUC_UNUSED, void *data) {
    Channel *channel = data;
    char bytes[READ_BYTES];
    ssize_t count = recv(socket, bytes, sizeof bytes, 0);
    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    if (count <= 0) {
        give_up(channel, count == 0 ? "it closed the connection" : g_strerror(errno));
        return;
    }
    channel->heard = true;
    g_string_append_len(channel->input, bytes, count);
    channel->in_handler = true;
    const char *cause = deliver_frames(channel);
    channel->in_handler = false;
    if (channel->freed)
        channel_free(channel);
    else if (cause)
        give_up(channel, cause);
}

static void connect_next(Channel *channel);

static void on_writable(evutil_socket_t socket, short what G_GNUC_UNUSED, void *data) {
    Channel *channel = data;
    if (!channel->connected) {
        getsockopt(socket, SOL_SOCKET, SO_ERROR, &channel->connect_error,
                   &(socklen_t){sizeof(int)});
        if (channel->connect_error) {
            connect_next(channel);
            return;
        }
        channel->connected = true;
        event_add(channel->readable, NULL);
        clock_arm(channel->timer, HEARTBEAT_MS);
    }
    write_queued(channel);
}

static void connect_next(Channel *channel) {
    while (close_socket(channel), channel->untried) {
        const AddressList *address = channel->untried;
        channel->untried = address->ai_next;
        int own = channel->socket =
            socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
        if (own < 0 ||
            (connect(own, address->ai_addr, address->ai_addrlen) != 0 && errno != EINPROGRESS)) {
            channel->connect_error = errno;
            continue;
        }
        setsockopt(own, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        channel->readable =
            event_new(channel->loop, own, EV_READ | EV_PERSIST, on_readable, channel);
        channel->writable = event_new(channel->loop, own, EV_WRITE, on_writable, channel);
        event_add(channel->writable, NULL);
        clock_arm(channel->timer, CONNECT_TIMEOUT_MS);
        return;
    }
    clock_arm(channel->timer, 0); // so that the failure is told from the loop
}

static void on_timer(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    Channel *channel = data;
    if (channel->socket < 0) {
        give_up(channel, g_strerror(channel->connect_error));
    } else if (!channel->connected) {
        channel->connect_error = ETIMEDOUT;
        connect_next(channel);
    } else if (!channel->heard && channel->unanswered_pings == PINGS_BEFORE_GIVING_UP) {
        give_up(channel, "it has stopped answering");
    } else {
        channel->unanswered_pings = channel->heard ? 0 : channel->unanswered_pings + 1;
        if (!channel->heard)
            channel_send(channel, 0, &((Parlor__Ping)PARLOR__PING__INIT).base);
        channel->heard = false;
        clock_arm(channel->timer, HEARTBEAT_MS);
    }
}

Channel *channel_open(struct event_base *loop, const AddressList *addresses,
                      const ChannelHandlers *handlers, void *context) {
    Channel *channel = g_new(Channel, 1);
    *channel = (Channel){.loop = loop,
                         .untried = addresses,
                         .handlers = *handlers,
                         .context = context,
                         .socket = -1,
                         .flush = event_new(loop, -1, 0, on_flush, channel),
                         .timer = evtimer_new(loop, on_timer, channel),
                         .input = g_string_new(""),
                         .output = g_string_new(""),
                         .scratch = scratch_new()};
    connect_next(channel);
    return channel;
}

void channel_free(Channel *channel) {
    if (!channel)
        return;
    if (!channel->freed) {
        write_queued(channel);
        close_socket(channel);
        event_free(channel->flush);
        event_free(channel->timer);
    }
    channel->freed = true;
    if (channel->in_handler)
        return; // the message in hand lives in these buffers
    g_string_free(channel->input, true);
    g_string_free(channel->output, true);
    scratch_free(channel->scratch);
    g_free(channel);
}

void channel_send(Channel *channel, uint32_t request, const ProtobufCMessage *body) {
    frame_append(channel->output, &parlor__client_message__descriptor, request, body);
    if (!channel->flush_planned)
        event_active(channel->flush, 0, 0);
    channel->flush_planned = true;
}
