// The server's own key and certificate, which stay with its store wherever that is moved.
#pragma once

#include "common/store/store.h"
#include "common/tls/tls_identity.h"

// Makes them if the store has none; they reach the disk when the server starts.
// The caller frees the identity.
TlsIdentity *tls_key_load(Store *store, GError **error);
