#include "bot/arena/queue/redis_url.h"

#include <string.h>

#include "bot/arena/queue/limits.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/net/address.h"

#define PASSWORD_VARIABLE "REDISCLI_AUTH"
#define LEASE_KEY "lease="
enum {
    REDIS_PORT = 6379
};

static bool read_number(const char *text, int min, int max, int *number) {
    gint64 value;
    if (!g_ascii_string_to_signed(text, 10, min, max, &value, NULL))
        return false;
    *number = (int)value;
    return true;
}

static char *copy_unless_empty(const char *text) {
    return text && *text ? g_strdup(text) : NULL;
}

static bool read_parts(RedisUrl *url, GUri *uri, GError **error) {
    url->tls = uri && strcmp(g_uri_get_scheme(uri), "rediss") == 0;
    const char *host = uri ? g_uri_get_host(uri) : NULL;
    if (!host || !*host || !text_is_plain(host) ||
        (!url->tls && strcmp(g_uri_get_scheme(uri), "redis") != 0) || g_uri_get_fragment(uri) ||
        strchr(host, '@') || strchr(g_uri_get_path(uri), '@'))
        return error_usage(error,
                           "--queue takes redis[s]://[:PASSWORD@]HOST[:PORT][/DATABASE]. In a "
                           "password, write @ as %%40, / as %%2F, # as %%23, ? as %%3F and "
                           "%% as %%25.");
    url->host = g_strdup(host);
    url->port = g_uri_get_port(uri) < 0 ? REDIS_PORT : g_uri_get_port(uri);
    url->place = g_strdup_printf(strchr(host, ':') ? "[%s]:%d" : "%s:%d", host, url->port);

    // As redis-cli reads it, a lone word before the @ is the password.
    const char *user = g_uri_get_user(uri);
    const char *password = g_uri_get_password(uri);
    url->user = password ? copy_unless_empty(user) : NULL;
    url->password = copy_unless_empty(password ? password : user);

    const char *path = g_uri_get_path(uri);
    if (strlen(path) > 1 && !read_number(path + 1, 0, G_MAXINT, &url->database))
        return error_usage(error, "In the queue's URL, only a database's number may follow the /.");
    const char *query = g_uri_get_query(uri);
    url->lease_s = DEFAULT_LEASE_S;
    if (query && !(g_str_has_prefix(query, LEASE_KEY) &&
                   read_number(query + strlen(LEASE_KEY), MIN_LEASE_S, MAX_LEASE_S, &url->lease_s)))
        return error_usage(error,
                           "In the queue's URL, only lease=SECONDS (%d to %d) may follow the ?.",
                           MIN_LEASE_S, MAX_LEASE_S);
    return true;
}

static bool check_encryption(const RedisUrl *url, bool no_tls, GError **error) {
    if (url->tls || no_tls)
        return url->tls != no_tls || error_usage(error, "Give rediss:// or --no-tls, not both.");
    g_autoptr(AddressList) addresses = address_resolve(url->place, url->port, NULL);
    for (const AddressList *each = addresses; each; each = each->ai_next)
        if (!address_is_loopback(each->ai_addr))
            return error_usage(error,
                               "redis:// would send the password and the entrants to %s "
                               "unencrypted. Use rediss://, as docs/many-machines.md shows, or "
                               "give --no-tls.",
                               url->place);
    return true;
}

RedisUrl *redis_url_parse(const char *text, bool no_tls, GError **error) {
    g_autoptr(GUri) uri = g_uri_parse(text, G_URI_FLAGS_HAS_PASSWORD, NULL);
    g_autoptr(RedisUrl) url = g_new0(RedisUrl, 1);
    if (!read_parts(url, uri, error) || !check_encryption(url, no_tls, error))
        return NULL;
    if (!url->password)
        url->password = copy_unless_empty(g_getenv(PASSWORD_VARIABLE));
    g_unsetenv(PASSWORD_VARIABLE);
    return g_steal_pointer(&url);
}

void redis_url_free(RedisUrl *url) {
    if (!url)
        return;
    g_free(url->host);
    g_free(url->user);
    g_free(url->password);
    g_free(url->place);
    g_free(url);
}
