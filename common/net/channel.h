// A client's TCP connection: it connects, sends frames in batches, and decodes those that come.
#pragma once

#include <event2/event.h>

#include "common/net/frame.h"
#include "common/net/stream.h"
#include "parlor.pb-c.h"

typedef struct Channel Channel;

// Called from the loop; each may free the channel.
typedef struct {
    void (*message)(void *context, const Parlor__ServerMessage *message, const Frame *frame);
    // The channel is then of no more use. The cause is a static text, and `reached` tells whether
    // it had connected.
    void (*broken)(void *context, const char *cause, bool reached);
} ChannelHandlers;

// Connects as stream_connect does. A silent server is sent a Ping, and then given up.
Channel *channel_open(struct event_base *loop, const StreamTarget *target,
                      const ChannelHandlers *handlers, void *context);
// Writes what is still queued, as far as the socket takes it.
void channel_free(Channel *channel);

// May be called before the connection stands.
void channel_send(Channel *channel, uint32_t request, const ProtobufCMessage *body);
// What is sent while it is patient may wait a moment for a later message, and share its write.
void channel_set_patient(Channel *channel, bool is_patient);
// As stream_certificate.
const uint8_t *channel_certificate(const Channel *channel);
