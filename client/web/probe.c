#include "client/web/probe.h"

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/net/channel.h"

typedef struct {
    bool answered;
    char *failure;
} Probe;

static void on_answer(void *probe, const Parlor__ServerMessage *message G_GNUC_UNUSED,
                      const Frame *frame G_GNUC_UNUSED) {
    ((Probe *)probe)->answered = true;
}

static void on_broken(void *context, const char *cause, bool reached G_GNUC_UNUSED) {
    Probe *probe = context;
    g_free(probe->failure);
    probe->failure = g_strdup(cause);
}

static void knock(struct event_base *loop, AddressList only, Probe *probe) {
    only.ai_next = NULL;
    g_clear_pointer(&probe->failure, g_free);
    Channel *channel = channel_open(loop, &only, &(ChannelHandlers){on_answer, on_broken}, probe);
    Parlor__Hello hello = PARLOR__HELLO__INIT;
    hello.protocol = PROTOCOL_VERSION;
    hello.name = "Gateway";
    hello.any_name = true;
    channel_send(channel, 0, &hello.base);
    while (!probe->answered && !probe->failure)
        event_base_loop(loop, EVLOOP_ONCE);
    channel_free(channel);
}

static char *in_numbers(const AddressList *address) {
    char host[NI_MAXHOST] = "", port[NI_MAXSERV] = "";
    getnameinfo(address->ai_addr, address->ai_addrlen, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    return g_strdup_printf(address->ai_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host, port);
}

char *probe_server(struct event_base *loop, const char *address, GError **error) {
    g_autoptr(AddressList) addresses = address_resolve(address, DEFAULT_PORT, error);
    Probe probe = {0};
    char *found = NULL;
    for (const AddressList *each = addresses; each && !found; each = each->ai_next) {
        knock(loop, *each, &probe);
        found = probe.answered ? in_numbers(each) : NULL;
    }
    if (addresses && !found)
        error_failure(error, "Cannot reach a server at %s: %s.", address, probe.failure);
    g_free(probe.failure);
    return found;
}
