#include "client/web/server_lookup.h"

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/net/channel.h"
#include "common/session/server_target.h"

typedef struct {
    bool answered;
    const char *failure;
} Attempt;

static void on_answer(void *attempt, const Parlor__ServerMessage *message G_GNUC_UNUSED,
                      const Frame *frame G_GNUC_UNUSED) {
    ((Attempt *)attempt)->answered = true;
}

static void on_broken(void *context, const char *cause, bool reached G_GNUC_UNUSED) {
    Attempt *attempt = context;
    attempt->failure = cause;
}

static void say_hello(struct event_base *loop, StreamTarget target, AddressList only,
                      Attempt *attempt) {
    only.ai_next = NULL;
    target.addresses = &only;
    attempt->failure = NULL;
    Channel *channel =
        channel_open(loop, &target, &(ChannelHandlers){on_answer, on_broken}, attempt);
    Parlor__Hello hello = PARLOR__HELLO__INIT;
    hello.protocol = PROTOCOL_VERSION;
    hello.name = "Gateway";
    hello.any_name = true;
    channel_send(channel, 0, &hello.base);
    while (!attempt->answered && !attempt->failure)
        event_base_loop(loop, EVLOOP_ONCE);
    channel_free(channel);
}

static char *in_numbers(const AddressList *address) {
    char host[NI_MAXHOST] = "", port[NI_MAXSERV] = "";
    getnameinfo(address->ai_addr, address->ai_addrlen, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    return g_strdup_printf(address->ai_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host, port);
}

char *server_lookup(struct event_base *loop, LinkOptions *server, bool may_be_plain,
                    GError **error) {
    g_autoptr(AddressList) addresses = address_resolve(server->address, DEFAULT_PORT, error);
    if (!addresses)
        return NULL;
    StreamTarget target = server_target_new(server);
    g_autoptr(ServerTrust) trust = target.trust;
    Attempt attempt = {0};
    for (const AddressList *each = addresses; each && !server_trust_refusal(trust);
         each = each->ai_next) {
        say_hello(loop, target, *each, &attempt);
        server->no_tls = may_be_plain && attempt.failure == tls_not_spoken;
        if (server->no_tls)
            say_hello(loop, (StreamTarget){.encryption = ENCRYPT_NEVER}, *each, &attempt);
        if (attempt.answered)
            return in_numbers(each);
    }
    g_autofree char *why = server_target_explain(&target, server->address, attempt.failure, false);
    error_failure(error, "%s", why);
    return NULL;
}
