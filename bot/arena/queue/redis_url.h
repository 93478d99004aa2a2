// redis[s]://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE][?lease=SECONDS]
#pragma once

#include <glib.h>
#include <stdbool.h>

// Plain data that owns its texts.
typedef struct {
    char *host;
    char *user, *password; // NULL for none
    int port, database, lease_s;
    bool tls;
    char *place; // "HOST:PORT", for messages, which never show the password
} RedisUrl;

// A password that the URL lacks is taken from REDISCLI_AUTH, which bots then do not inherit.
// Without `no_tls`, redis:// may lead only to loopback.
RedisUrl *redis_url_parse(const char *text, bool no_tls, GError **error);
void redis_url_free(RedisUrl *url);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RedisUrl, redis_url_free)
