#include "client/web/server_lookup.h"

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/net/channel.h"

typedef struct {
    bool answered;
    char *failure;
} Attempt;

static void on_answer(void *attempt, const Parlor__ServerMessage *message G_GNUC_UNUSED,
                      const Frame *frame G_GNUC_UNUSED) {
    ((Attempt *)attempt)->answered = true;
}

static void on_broken(void *context, const char *cause, bool reached G_GNUC_UNUSED) {
    Attempt *attempt = context;
    g_free(attempt->failure);
    attempt->failure = g_strdup(cause);
}

static void say_hello(struct event_base *loop, AddressList only, Attempt *attempt) {
    only.ai_next = NULL;
    g_clear_pointer(&attempt->failure, g_free);
    Channel *channel = channel_open(loop, &(StreamTarget){.addresses = &only},
                                    &(ChannelHandlers){on_answer, on_broken}, attempt);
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

char *server_lookup(struct event_base *loop, const char *address, GError **error) {
    g_autoptr(AddressList) addresses = address_resolve(address, DEFAULT_PORT, error);
    Attempt attempt = {0};
    char *found = NULL;
    for (const AddressList *each = addresses; each && !found; each = each->ai_next) {
        say_hello(loop, *each, &attempt);
        found = attempt.answered ? in_numbers(each) : NULL;
    }
    if (addresses && !found)
        error_failure(error, "Cannot reach a server at %s: %s.", address, attempt.failure);
    g_free(attempt.failure);
    return found;
}
