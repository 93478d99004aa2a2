#include "common/net/channel.h"

#include "common/base/clock.h"
#include "common/base/limits.h"

enum {
    READ_BYTES = 64 * 1024,
    MAX_QUEUED_BYTES = 32 * 1024 * 1024,
    DECODING_BUDGET_BYTES = 32 * MAX_SERVER_FRAME_BYTES,
    PATIENCE_MS = 2,
    PINGS_BEFORE_GIVING_UP = 2,
};

struct Channel {
    ChannelHandlers handlers;
    void *context;
    Stream *stream; // NULL once it is broken
    bool flush_planned, is_patient;
    bool heard;
    int unanswered_pings;
    bool in_handler, freed;
    struct event *flush, *heartbeat;
    GString *input, *output;
    Scratch *scratch;
};

static void give_up(Channel *channel, const char *cause) {
    bool reached = stream_has_connected(channel->stream);
    g_clear_pointer(&channel->stream, stream_free);
    event_del(channel->heartbeat);
    channel->handlers.broken(channel->context, cause, reached);
}

static void write_queued(Channel *channel) {
    GString *output = channel->output;
    if (channel->stream)
        g_string_erase(output, 0, (gssize)stream_write(channel->stream, output->str, output->len));
}

static void on_flush(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    Channel *channel = data;
    channel->flush_planned = false;
    write_queued(channel);
    if (channel->output->len > MAX_QUEUED_BYTES && channel->stream)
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

static void on_readable(void *context) {
    Channel *channel = context;
    char bytes[READ_BYTES];
    ssize_t count = stream_read(channel->stream, bytes, sizeof bytes);
    if (count == STREAM_ENDED) {
        const char *failure = stream_failure(channel->stream);
        give_up(channel, failure ? failure : "it closed the connection");
    }
    if (count <= 0)
        return;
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

static void on_writable(void *context) {
    Channel *channel = context;
    if (!evtimer_pending(channel->heartbeat, NULL))
        clock_arm(channel->heartbeat, HEARTBEAT_MS); // it has just connected
    write_queued(channel);
}

static void on_heartbeat(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                         void *data) {
    Channel *channel = data;
    if (!channel->heard && channel->unanswered_pings == PINGS_BEFORE_GIVING_UP) {
        give_up(channel, "it has stopped answering");
    } else {
        channel->unanswered_pings = channel->heard ? 0 : channel->unanswered_pings + 1;
        if (!channel->heard)
            channel_send(channel, 0, &((Parlor__Ping)PARLOR__PING__INIT).base);
        channel->heard = false;
        clock_arm(channel->heartbeat, HEARTBEAT_MS);
    }
}

Channel *channel_open(struct event_base *loop, const StreamTarget *target,
                      const ChannelHandlers *handlers, void *context) {
    static const StreamHandlers stream_handlers = {on_readable, on_writable};
    Channel *channel = g_new(Channel, 1);
    *channel = (Channel){.handlers = *handlers,
                         .context = context,
                         .stream = stream_connect(loop, target, &stream_handlers, channel),
                         .flush = event_new(loop, -1, 0, on_flush, channel),
                         .heartbeat = evtimer_new(loop, on_heartbeat, channel),
                         .input = g_string_new(""),
                         .output = g_string_new(""),
                         .scratch = scratch_new()};
    return channel;
}

void channel_free(Channel *channel) {
    if (!channel)
        return;
    if (!channel->freed) {
        write_queued(channel);
        g_clear_pointer(&channel->stream, stream_free);
        event_free(channel->flush);
        event_free(channel->heartbeat);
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
    if (channel->is_patient && !evtimer_pending(channel->flush, NULL))
        clock_arm(channel->flush, PATIENCE_MS);
    if (channel->is_patient || channel->flush_planned)
        return;
    event_del(channel->flush);
    event_active(channel->flush, 0, 0);
    channel->flush_planned = true;
}

void channel_set_patient(Channel *channel, bool is_patient) {
    channel->is_patient = is_patient;
}

const uint8_t *channel_certificate(const Channel *channel) {
    return channel && channel->stream ? stream_certificate(channel->stream) : NULL;
}
