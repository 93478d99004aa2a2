// The user's secrets, as files of mode 0600 in the XDG state folder.
#pragma once

#include <glib.h>

#include "common/base/random.h"
#include "common/net/proof.h"

// The secret from which a guest's token for each server is derived; made on first use.
bool keyring_guest_secret(Seed *secret, GError **error);

// A key derived from a password earlier. The name is "" for a room's key.
bool keyring_load(const uint8_t *server_id, const char *name, ProofKey *key);
// Best effort: without the file, the password is asked for again.
void keyring_save(const uint8_t *server_id, const char *name, const ProofKey *key);
void keyring_forget(const uint8_t *server_id, const char *name);
