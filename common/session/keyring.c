#include "common/session/keyring.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/base/text.h"

static char *state_path(const char *name) {
    return g_build_filename(g_get_user_state_dir(), "parlor", name, NULL);
}

static bool read_secret(const char *path, uint8_t *secret, size_t size) {
    g_autofree char *bytes = NULL;
    size_t length = 0;
    if (!g_file_get_contents(path, &bytes, &length, NULL) || length != size)
        return false;
    memcpy(secret, bytes, size);
    return true;
}

static bool write_secret(const char *path, const uint8_t *secret, size_t size, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    return g_file_set_contents_full(path, (const char *)secret, (gssize)size,
                                    G_FILE_SET_CONTENTS_CONSISTENT, 0600, error);
}

bool keyring_guest_secret(Seed *secret, GError **error) {
    g_autofree char *path = state_path("token");
    if (read_secret(path, secret->bytes, SEED_BYTES))
        return true;
    // Linked into place, so that two programs that start together end up with the same one.
    *secret = seed_draw();
    g_autofree char *draft = g_strdup_printf("%s.%d", path, getpid());
    if (!write_secret(draft, secret->bytes, SEED_BYTES, error))
        return false;
    bool placed = link(draft, path) == 0 || errno == EEXIST;
    unlink(draft);
    return (placed && read_secret(path, secret->bytes, SEED_BYTES)) ||
           error_failure(error, "Cannot keep a token in %s. If the file is damaged, remove it.",
                         path);
}

static char *key_path(const uint8_t *server_id, const char *name) {
    g_autofree char *key = text_name_key(name);
    g_autofree char *hash =
        g_compute_hmac_for_string(G_CHECKSUM_SHA256, server_id, SERVER_ID_BYTES, key, -1);
    g_autofree char *file = g_strdup_printf("%.32s.key", hash);
    return state_path(file);
}

bool keyring_load(const uint8_t *server_id, const char *name, ProofKey *key) {
    g_autofree char *path = key_path(server_id, name);
    return read_secret(path, key->bytes, sizeof key->bytes);
}

void keyring_save(const uint8_t *server_id, const char *name, const ProofKey *key) {
    g_autofree char *path = key_path(server_id, name);
    write_secret(path, key->bytes, sizeof key->bytes, NULL);
}

void keyring_forget(const uint8_t *server_id, const char *name) {
    g_autofree char *path = key_path(server_id, name);
    unlink(path);
}
