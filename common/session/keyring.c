#include "common/session/keyring.h"

#include <string.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/base/file.h"
#include "common/base/text.h"

static bool read_secret(const char *path, uint8_t *secret, size_t size) {
    g_autofree char *bytes = NULL;
    size_t length = 0;
    if (!g_file_get_contents(path, &bytes, &length, NULL) || length != size)
        return false;
    memcpy(secret, bytes, size);
    return true;
}

bool keyring_guest_secret(Seed *secret, GError **error) {
    g_autofree char *path = file_state_path("token");
    if (read_secret(path, secret->bytes, SEED_BYTES))
        return true;
    *secret = seed_draw();
    if (!file_create_private(path, secret->bytes, SEED_BYTES, error))
        return false;
    return read_secret(path, secret->bytes, SEED_BYTES) ||
           error_failure(error, "Cannot keep a token in %s. If the file is damaged, remove it.",
                         path);
}

static char *key_path(const uint8_t *server_id, const char *name) {
    g_autofree char *key = text_name_key(name);
    g_autofree char *hash =
        g_compute_hmac_for_string(G_CHECKSUM_SHA256, server_id, SERVER_ID_BYTES, key, -1);
    g_autofree char *file = g_strdup_printf("%.32s.key", hash);
    return file_state_path(file);
}

bool keyring_load(const uint8_t *server_id, const char *name, ProofKey *key) {
    g_autofree char *path = key_path(server_id, name);
    return read_secret(path, key->bytes, sizeof key->bytes);
}

void keyring_save(const uint8_t *server_id, const char *name, const ProofKey *key) {
    g_autofree char *path = key_path(server_id, name);
    file_write_private(path, key->bytes, sizeof key->bytes, NULL);
}

void keyring_forget(const uint8_t *server_id, const char *name) {
    g_autofree char *path = key_path(server_id, name);
    unlink(path);
}
