// The bytes of one TCP connection, plain or in TLS, on the loop. Callers keep their own buffers and
// never see the socket, so whether the bytes are encrypted is decided here alone.
#pragma once

#include <event2/event.h>

#include "common/net/address.h"
#include "common/tls/handshake_queue.h"
#include "common/tls/server_trust.h"

typedef struct Stream Stream;

// Called from the loop; each may free the stream. The table must outlive it.
typedef struct {
    // On every pass for as long as there is input to read, or an end to learn of.
    void (*readable)(void *context);
    // Once after a write that was not taken whole, and once when a stream that had to connect or
    // shake hands has got through.
    void (*writable)(void *context);
} StreamHandlers;

typedef enum {
    ENCRYPT_OFF_LOOPBACK,
    ENCRYPT_ALWAYS,
    ENCRYPT_NEVER,
} Encryption;

// Where to connect, and how.
typedef struct {
    const AddressList *addresses; // must outlive the stream
    in_addr_t loopback_source; // our own address if the peer is on IPv4 loopback; 0 for the usual
    Encryption encryption;
    ServerTrust *trust; // must outlive the stream; with none, no key is trusted
} StreamTarget;

// With an identity, other machines must use TLS, and this one may. With none, all is plain.
typedef struct {
    const TlsIdentity *identity;
    HandshakeQueue *handshakes;
    GString *plain_refusal; // optional: all that another machine gets if it does not use TLS
} StreamAcceptOptions;

enum {
    STREAM_ENDED = -1
};

// Takes over an accepted, non-blocking socket. The options must outlive the stream.
Stream *stream_accept(struct event_base *loop, int socket, const StreamAcceptOptions *options,
                      const StreamHandlers *handlers, void *context);
// Tries each address in turn, for CONNECT_TIMEOUT_MS each. If none answers, the stream ends.
Stream *stream_connect(struct event_base *loop, const StreamTarget *target,
                       const StreamHandlers *handlers, void *context);
void stream_free(Stream *stream);

// Whether it ever got through.
bool stream_has_connected(const Stream *stream);
// The hash of the server's certificate, as in Fingerprint; NULL if the stream is plain.
const uint8_t *stream_certificate(const Stream *stream);

// The number of bytes read, 0 if there are none just now, or STREAM_ENDED.
ssize_t stream_read(Stream *stream, void *bytes, size_t size);
// After STREAM_ENDED: what failed, or NULL if the peer closed the connection. The text is static.
const char *stream_failure(const Stream *stream);
// `readable` is not called in between. Both are safe to call twice.
void stream_pause_reading(Stream *stream);
void stream_resume_reading(Stream *stream);

// The number of bytes taken. The rest must come first in the next write, though it may have moved.
// Until `writable`, a further write takes nothing and costs no system call. A broken stream takes
// and drops everything: reading finds the cause, after what the peer had still sent.
size_t stream_write(Stream *stream, const void *bytes, size_t size);
// Tells the peer that nothing more will come. Unlike freeing, it cannot destroy what was written.
void stream_end_output(Stream *stream);

// For a program that is ending. It blocks until the bytes are written and the peer has closed the
// connection, or the time is up. Input is dropped.
void stream_finish(Stream *stream, const void *bytes, size_t size, int timeout_ms);
