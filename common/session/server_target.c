#include "common/session/server_target.h"

#include "common/base/limits.h"

#define KEY_VARIABLE "PARLOR_SERVER_KEY"
#define NO_KEY "none"

static ServerTrust *trust_at(const char *address, const char *key, GError **error) {
    int port = 0;
    g_autofree char *host = address_split(address, DEFAULT_PORT, &port, error);
    return host ? server_trust_new(host, port, key) : NULL;
}

StreamTarget server_target_new(const LinkOptions *options) {
    const char *key = g_getenv(KEY_VARIABLE);
    bool is_plain = options->no_tls || g_strcmp0(key, NO_KEY) == 0;
    return (StreamTarget){
        .loopback_source = options->loopback_source,
        .encryption = is_plain ? ENCRYPT_NEVER : ENCRYPT_OFF_LOOPBACK,
        .trust = trust_at(options->known_as ? options->known_as : options->address,
                          key && *key && !is_plain ? key : NULL, NULL),
    };
}

bool server_target_upgrade(StreamTarget *target, Parlor__Error__Code refusal) {
    if (refusal != PARLOR__ERROR__CODE__NEEDS_TLS || target->encryption != ENCRYPT_OFF_LOOPBACK)
        return false;
    target->encryption = ENCRYPT_ALWAYS;
    return true;
}

char *server_target_explain(const StreamTarget *target, const char *address, const char *cause,
                            bool reached) {
    if (server_trust_refusal(target->trust))
        return g_strdup(server_trust_refusal(target->trust));
    if (cause == tls_not_spoken)
        return g_strdup_printf("The server at %s does not use encryption. Ask its host to upgrade "
                               "Parlor and leave out --no-tls. Or give --no-tls yourself, and "
                               "anyone on the network can read along.",
                               address);
    return g_strdup_printf(reached ? "Lost the server at %s: %s."
                                   : "Cannot reach a server at %s: %s.",
                           address, cause);
}

GStrv server_target_hand_down(const StreamTarget *target, GStrv environment) {
    const char *key =
        target->encryption == ENCRYPT_NEVER ? NO_KEY : server_trust_key(target->trust);
    return key ? g_environ_setenv(environment, KEY_VARIABLE, key, true) : environment;
}

bool server_target_forget(const char *address, GError **error) {
    g_autoptr(ServerTrust) trust = trust_at(address, NULL, error);
    return trust && server_trust_forget(trust, error);
}
