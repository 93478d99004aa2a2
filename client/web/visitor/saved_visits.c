#include "client/web/visitor/saved_visits.h"

#include <glib/gstdio.h>
#include <sodium.h>
#include <string.h>
#include <utime.h>

#include "common/base/file.h"
#include "common/base/message_json.h"

char *saved_visits_folder(int port, const char *server) {
    g_autofree char *escaped = g_uri_escape_string(server, "[]:", false);
    g_autofree char *name = g_strdup_printf("visits/%d-%s", port, escaped);
    return file_state_path(name);
}

static char *path_of(const char *folder, const char *token) {
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, token, -1);
    return folder ? g_build_filename(folder, hash, NULL) : NULL;
}

void saved_visits_write(const char *folder, const SavedVisit *visit) {
    g_autofree char *path = path_of(folder, visit->token);
    if (!path)
        return;
    char key[2 * sizeof(ProofKey) + 1] = "";
    if (visit->room_key)
        sodium_bin2hex(key, sizeof key, visit->room_key->bytes, sizeof(ProofKey));
    g_autoptr(json_t) json =
        json_pack("{sssssssbsssO}", "token", visit->token, "name", visit->name, "address",
                  visit->address, "bot", visit->bot, "room_key", key, "bots", visit->bots);
    g_autofree char *text = json_dumps(json, JSON_COMPACT);
    // With no old file to protect, GLib does not hold up the loop to wait for the disk.
    g_mkdir_with_parents(folder, 0700);
    g_unlink(path);
    g_file_set_contents_full(path, text, -1,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             0600, NULL);
}

void saved_visits_touch(const char *folder, const char *token) {
    g_autofree char *path = path_of(folder, token);
    if (path)
        utime(path, NULL);
}

void saved_visits_remove(const char *folder, const char *token) {
    g_autofree char *path = path_of(folder, token);
    if (path)
        g_unlink(path);
}

static bool unpack(json_t *json, SavedVisit *visit, ProofKey *key) {
    const char *digits = NULL;
    int bot = 0;
    if (json_unpack(json, "{sssssssbssso}", "token", &visit->token, "name", &visit->name, "address",
                    &visit->address, "bot", &bot, "room_key", &digits, "bots", &visit->bots) != 0)
        return false;
    visit->bot = bot;
    visit->room_key = *digits ? key : NULL;
    return json_is_array(visit->bots) && sodium_hex2bin(key->bytes, sizeof key->bytes, digits,
                                                        strlen(digits), NULL, NULL, NULL) == 0;
}

void saved_visits_read(const char *folder, int64_t max_age_ms,
                       void (*found)(void *context, const SavedVisit *visit), void *context) {
    g_autoptr(GDir) listing = folder ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf status;
        bool is_recent = g_stat(path, &status) == 0 &&
                         g_get_real_time() / 1000 - status.st_mtime * (int64_t)1000 <= max_age_ms;
        g_autoptr(json_t) json = is_recent ? json_load_file(path, 0, NULL) : NULL;
        SavedVisit visit;
        ProofKey key = {0};
        if (json && unpack(json, &visit, &key))
            found(context, &visit);
        else
            g_unlink(path);
    }
}
