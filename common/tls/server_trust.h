// Whether a server's key is the one that this user knows it by. The first key seen at an address is
// remembered in the state folder. Another is refused, unless an authority vouches for it.
#pragma once

#include "common/tls/tls_session.h"

typedef struct ServerTrust ServerTrust;

// With a `key`, as in Fingerprint, that one is expected, and nothing is read or remembered.
ServerTrust *server_trust_new(const char *host, int port, const char *key);
void server_trust_free(ServerTrust *trust);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ServerTrust, server_trust_free)

const char *server_trust_host(const ServerTrust *trust);
// After a handshake, and before anything is sent.
bool server_trust_check(ServerTrust *trust, const TlsSession *session);
// The key that passed last; NULL before the first.
const char *server_trust_key(const ServerTrust *trust);
// A server's id belongs to the key last seen with it at the address where it was first met. Call
// this after a check has passed.
bool server_trust_claim_id(const ServerTrust *trust, const char *id);
// If the last check failed: sentences that say so and what to do. Else NULL.
const char *server_trust_refusal(const ServerTrust *trust);

// The next key will be taken as the first. False if none was remembered, or it cannot be removed.
bool server_trust_forget(ServerTrust *trust, GError **error);
