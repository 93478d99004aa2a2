#include "common/tls/server_trust.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/base/file.h"

enum {
    SHOWN_DIGITS = 16,
    MAX_FILE_BYTES = 1024,
};

struct ServerTrust {
    char *host;
    char *place; // HOST:PORT
    char *path;  // NULL if the key was given
    char *key;
    char *refusal;
};

static char *state_path(const char *folder, const char *name) {
    g_autofree char *escaped = g_uri_escape_string(name, "[]:", false);
    g_autofree char *relative = g_build_filename(folder, escaped, NULL);
    return file_state_path(relative);
}

static char *read_line(const char *path) {
    char *text = file_read(path, MAX_FILE_BYTES, NULL, NULL);
    return text ? g_strstrip(text) : NULL;
}

ServerTrust *server_trust_new(const char *host, int port, const char *key) {
    ServerTrust *trust = g_new(ServerTrust, 1);
    *trust = (ServerTrust){.host = g_ascii_strdown(host, -1), .key = g_strdup(key)};
    trust->place = g_strdup_printf(strchr(host, ':') ? "[%s]:%d" : "%s:%d", trust->host, port);
    trust->path = key ? NULL : state_path("known-servers", trust->place);
    return trust;
}

void server_trust_free(ServerTrust *trust) {
    if (!trust)
        return;
    g_free(trust->host);
    g_free(trust->place);
    g_free(trust->path);
    g_free(trust->key);
    g_free(trust->refusal);
    g_free(trust);
}

const char *server_trust_host(const ServerTrust *trust) {
    return trust->host;
}

// A file that cannot be read matches no key. Where none can be written, as with no home folder,
// the key is remembered for this run alone.
static char *expected_key(const ServerTrust *trust, const char *offered) {
    if (trust->path && !trust->key && !g_file_test(trust->path, G_FILE_TEST_EXISTS))
        file_create_private(trust->path, offered, strlen(offered), NULL);
    if (!trust->path || !g_file_test(trust->path, G_FILE_TEST_EXISTS))
        return g_strdup(trust->key ? trust->key : offered);
    return read_line(trust->path);
}

bool server_trust_check(ServerTrust *trust, const TlsSession *session) {
    const char *offered = tls_session_fingerprint(session)->key;
    g_autofree char *expected = expected_key(trust, offered);
    g_clear_pointer(&trust->refusal, g_free);
    if (g_strcmp0(expected, offered) != 0) {
        if (!tls_session_is_certified(session, trust->host)) {
            trust->refusal = g_strdup_printf(
                "The key of the server at %s has changed, so nothing was sent. It is another "
                "server now, or somebody is listening in. If its host confirms a key that begins "
                "%.*s, run 'parlor forget %s' and try again.",
                trust->place, SHOWN_DIGITS, offered, trust->place);
            return false;
        }
        if (trust->path)
            file_write_private(trust->path, offered, strlen(offered), NULL);
    }
    g_free(trust->key);
    trust->key = g_strdup(offered);
    return true;
}

const char *server_trust_key(const ServerTrust *trust) {
    return trust->key;
}

bool server_trust_claim_id(const ServerTrust *trust, const char *id) {
    g_autofree char *path = state_path("server-ids", id);
    g_autofree char *owner = read_line(path);
    g_autofree char *here = g_strconcat(trust->place, " ", NULL);
    g_autofree char *claim = g_strconcat(here, trust->key, NULL);
    if (owner && !g_str_has_prefix(owner, here))
        return g_str_has_suffix(owner, trust->key);
    if (g_strcmp0(owner, claim) != 0)
        file_write_private(path, claim, strlen(claim), NULL);
    return true;
}

const char *server_trust_refusal(const ServerTrust *trust) {
    return trust->refusal;
}

bool server_trust_forget(ServerTrust *trust, GError **error) {
    g_clear_pointer(&trust->key, g_free);
    if (unlink(trust->path) == 0)
        return true;
    return errno == ENOENT
               ? error_failure(error, "No key is remembered for %s.", trust->place)
               : error_failure(error, "Cannot remove %s: %s.", trust->path, g_strerror(errno));
}
