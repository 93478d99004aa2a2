// Where a link connects, and as whom.
#pragma once

#include <stdbool.h>

#include "common/base/random.h"
#include "common/net/proof.h"

typedef enum {
    LINK_ROOM_PASSWORD,
    LINK_ACCOUNT_PASSWORD,
} LinkPassword;

// Copied by link_open. All but the address and name may be left out.
typedef struct {
    const char *address; // HOST[:PORT]
    const char *name;
    bool bot;
    bool any_name; // as in Hello
    const char *orders_from;
    // A guest's token comes from the user's state folder, so that a later run owns the same name
    // and seats. A temporary link has a token of its own, and keeps only the server's key.
    bool temporary;
    // For a temporary link that may be opened again: the secret behind its token. Else a new one,
    // or PARLOR_GUEST_SECRET, with which it takes back that guest's seats.
    const Seed *secret;
    bool resumes; // it was logged in before, and now comes back as after a lost connection
    bool no_reconnect;
    bool short_views; // as in Login, for a link whose States all go to a BotHost
    bool no_tls;
    const char *known_as;      // the address under which the server's key is remembered, if another
    const char *invite;        // else PARLOR_INVITE
    const ProofKey *room_key;  // for one that has derived it already, off its loop
    const char *room_password; // else PARLOR_ROOM_KEY, a saved key, or ask_password
    const char *account_password; // else a saved key, or ask_password
    uint32_t loopback_source;     // as in StreamTarget
} LinkOptions;
