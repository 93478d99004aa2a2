// How a client encrypts its way to a Parlor server, and what it says when that fails.
#pragma once

#include "common/net/stream.h"
#include "common/session/link_options.h"
#include "parlor.pb-c.h"

// For options whose address is well formed. The caller sets `addresses`, and frees `trust`.
StreamTarget server_target_new(const LinkOptions *options);
// Through a forwarded port, a server on loopback sees another machine, and asks for TLS. True if
// that is the refusal, and the target is now worth another try.
bool server_target_upgrade(StreamTarget *target, Parlor__Error__Code refusal);
// A sentence for a channel that broke. The caller frees it.
char *server_target_explain(const StreamTarget *target, const char *address, const char *cause,
                            bool reached);
// Adds to an environment, which it takes, what makes a child trust the server as we do.
GStrv server_target_hand_down(const StreamTarget *target, GStrv environment);

// Forgets the key that is remembered for HOST[:PORT].
bool server_target_forget(const char *address, GError **error);
