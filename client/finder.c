#include "client/finder.h"

#include <arpa/inet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <unistd.h>

#include "client/limits.h"
#include "client/message.h"
#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/net/discovery.h"
#include "discovery.pb-c.h"

enum {
    MAX_SERVER_NAME_CHARACTERS = 64,
};

struct Finder {
    int socket;
    struct event *readable, *timer;
    int probes_sent;
    GPtrArray *servers;
};

static void found_server_free(void *pointer) {
    FoundServer *server = pointer;
    g_free(server->address);
    g_free(server->name);
    g_free(server->release);
    g_bytes_unref(server->server_id);
    g_free(server);
}

static void send_probe(const Finder *finder, in_addr_t address) {
    static const char probe[DISCOVERY_PROBE_BYTES] = DISCOVERY_PROBE;
    struct sockaddr_in target = {
        .sin_family = AF_INET, .sin_port = htons(DEFAULT_PORT), .sin_addr.s_addr = address};
    sendto(finder->socket, probe, sizeof probe, 0, (struct sockaddr *)&target, sizeof target);
}

// Each subnet by its own address: 255.255.255.255 needs a default route, which a party may lack.
static void probe_every_network(const Finder *finder) {
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0)
        return;
    for (const struct ifaddrs *at = interfaces; at; at = at->ifa_next) {
        if (!at->ifa_addr || at->ifa_addr->sa_family != AF_INET || !at->ifa_netmask ||
            !(at->ifa_flags & IFF_UP) || !(at->ifa_flags & IFF_BROADCAST))
            continue;
        in_addr_t own = ((const struct sockaddr_in *)at->ifa_addr)->sin_addr.s_addr;
        in_addr_t mask = ((const struct sockaddr_in *)at->ifa_netmask)->sin_addr.s_addr;
        send_probe(finder, own | ~mask);
    }
    freeifaddrs(interfaces);
    // Last, so that a server on this machine is listed by an address that friends can use.
    if (finder->probes_sent == FIND_PROBES - 1)
        send_probe(finder, htonl(INADDR_LOOPBACK));
}

static void on_timer(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                     void *context) {
    Finder *finder = context;
    if (finder->probes_sent == FIND_PROBES) {
        event_del(finder->readable);
        return;
    }
    probe_every_network(finder);
    finder->probes_sent++;
    clock_arm(finder->timer, FIND_PROBE_GAP_MS);
}

static gboolean has_id(const void *server, const void *id) {
    return g_bytes_equal(((const FoundServer *)server)->server_id, id);
}

static void note_server(Finder *finder, const Parlor__Announcement *told, struct in_addr sender) {
    g_autoptr(GBytes) id = g_bytes_new(told->server_id.data, told->server_id.len);
    if (told->port == 0 || told->port > G_MAXUINT16 || finder->servers->len == MAX_SERVERS_FOUND ||
        g_ptr_array_find_with_equal_func(finder->servers, id, has_id, NULL))
        return;
    FoundServer *server = g_new(FoundServer, 1);
    *server = (FoundServer){.address = g_strdup_printf("%s:%u", inet_ntoa(sender), told->port),
                            .name = text_plain(told->name, MAX_SERVER_NAME_CHARACTERS),
                            .release = text_plain(told->release, MAX_NAME_CHARACTERS),
                            .players = told->players,
                            .locked = told->locked,
                            .compatible = told->protocol == PROTOCOL_VERSION,
                            .server_id = g_steal_pointer(&id)};
    g_ptr_array_add(finder->servers, server);
}

static void on_readable(evutil_socket_t descriptor, short what G_GNUC_UNUSED, void *finder) {
    uint8_t bytes[DISCOVERY_PROBE_BYTES];
    struct sockaddr_in sender = {0};
    socklen_t sender_size = sizeof sender;
    ssize_t size =
        recvfrom(descriptor, bytes, sizeof bytes, 0, (struct sockaddr *)&sender, &sender_size);
    size_t prefix = DISCOVERY_MARK_BYTES;
    if (size < (ssize_t)prefix || memcmp(bytes, DISCOVERY_ANSWER, prefix) != 0)
        return;
    Parlor__Announcement *told =
        parlor__announcement__unpack(NULL, (size_t)size - prefix, bytes + prefix);
    if (told)
        note_server(finder, told, sender.sin_addr);
    message_free(told);
}

Finder *finder_start(struct event_base *loop, GError **error) {
    int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0) {
        error_failure(error, "Cannot search the network: %s.", g_strerror(errno));
        return NULL;
    }
    setsockopt(descriptor, SOL_SOCKET, SO_BROADCAST, &(int){1}, sizeof(int));
    Finder *finder = g_new(Finder, 1);
    *finder =
        (Finder){.socket = descriptor,
                 .readable = event_new(loop, descriptor, EV_READ | EV_PERSIST, on_readable, finder),
                 .timer = evtimer_new(loop, on_timer, finder),
                 .servers = g_ptr_array_new_with_free_func(found_server_free)};
    event_add(finder->readable, NULL);
    clock_arm(finder->timer, 0);
    return finder;
}

void finder_free(Finder *finder) {
    if (!finder)
        return;
    event_free(finder->readable);
    event_free(finder->timer);
    close(finder->socket);
    g_ptr_array_unref(finder->servers);
    g_free(finder);
}

bool finder_is_searching(const Finder *finder) {
    return event_pending(finder->readable, EV_READ, NULL);
}

const GPtrArray *finder_servers(const Finder *finder) {
    return finder->servers;
}

const char *finder_remark(const FoundServer *server) {
    if (!server->compatible)
        return "needs another release";
    return server->locked ? "needs a password" : "";
}
