// TLS on one non-blocking socket, which stays the caller's.
#pragma once

#include <stddef.h>
#include <sys/types.h>

#include "common/tls/tls_identity.h"

typedef struct TlsSession TlsSession;

typedef enum {
    TLS_DONE,
    TLS_WANTS_INPUT,
    TLS_WANTS_ROOM,
    TLS_ENDED,
} TlsProgress;

// How every handshake begins: the record's type, and the major version.
#define TLS_FIRST_BYTES "\x16\x03"

TlsSession *tls_session_accept(const TlsIdentity *identity, int socket);
// It takes any certificate: see server_trust.h. `host` may be NULL.
TlsSession *tls_session_connect(const char *host, int socket);
void tls_session_free(TlsSession *session);

TlsProgress tls_session_shake_hands(TlsSession *session);
// The server's, at either end, once the handshake is done.
const Fingerprint *tls_session_fingerprint(const TlsSession *session);
// Whether an authority that this system trusts vouches for the server as `host`. It is slow.
bool tls_session_is_certified(const TlsSession *session, const char *host);

// The number of bytes read, 0 if there are none just now, or -1 at the end.
ssize_t tls_session_read(TlsSession *session, void *bytes, size_t size);
// Whether the last read left input, or the end, that the socket will not announce.
bool tls_session_has_input(const TlsSession *session);
// As stream_write.
size_t tls_session_write(TlsSession *session, const void *bytes, size_t size);
void tls_session_end_output(TlsSession *session);

// After the end: what failed, as a static text, or NULL if the peer closed the connection.
const char *tls_session_failure(const TlsSession *session);
// That text when the peer speaks something else.
extern const char tls_not_spoken[];
