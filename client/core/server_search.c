#include "client/core/server_search.h"

#include <arpa/inet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <unistd.h>

#include "client/core/limits.h"
#include "client/core/server_message.h"
#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/net/discovery.h"
#include "discovery.pb-c.h"

enum {
    MAX_SERVER_NAME_CHARACTERS = 64,
};

struct ServerSearch {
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

static void send_probe(const ServerSearch *search, in_addr_t address) {
    static const char probe[DISCOVERY_PROBE_BYTES] = DISCOVERY_PROBE;
    struct sockaddr_in target = {
        .sin_family = AF_INET, .sin_port = htons(DEFAULT_PORT), .sin_addr.s_addr = address};
    sendto(search->socket, probe, sizeof probe, 0, (struct sockaddr *)&target, sizeof target);
}

// Each subnet by its own address: 255.255.255.255 needs a default route, which a party may lack.
static void probe_every_network(const ServerSearch *search) {
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0)
        return;
    for (const struct ifaddrs *at = interfaces; at; at = at->ifa_next) {
        if (!at->ifa_addr || at->ifa_addr->sa_family != AF_INET || !at->ifa_netmask ||
            !(at->ifa_flags & IFF_UP) || !(at->ifa_flags & IFF_BROADCAST))
            continue;
        in_addr_t own = ((const struct sockaddr_in *)at->ifa_addr)->sin_addr.s_addr;
        in_addr_t mask = ((const struct sockaddr_in *)at->ifa_netmask)->sin_addr.s_addr;
        send_probe(search, own | ~mask);
    }
    freeifaddrs(interfaces);
    // Last, so that a server on this machine is listed by an address that friends can use.
    if (search->probes_sent == FIND_PROBES - 1)
        send_probe(search, htonl(INADDR_LOOPBACK));
}

static void on_timer(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                     void *context) {
    ServerSearch *search = context;
    if (search->probes_sent == FIND_PROBES) {
        event_del(search->readable);
        return;
    }
    probe_every_network(search);
    search->probes_sent++;
    clock_arm(search->timer, FIND_PROBE_GAP_MS);
}

static gboolean has_id(const void *server, const void *id) {
    return g_bytes_equal(((const FoundServer *)server)->server_id, id);
}

static void note_server(ServerSearch *search, const Parlor__Announcement *told,
                        struct in_addr sender) {
    g_autoptr(GBytes) id = g_bytes_new(told->server_id.data, told->server_id.len);
    if (told->port == 0 || told->port > G_MAXUINT16 || search->servers->len == MAX_SERVERS_FOUND ||
        g_ptr_array_find_with_equal_func(search->servers, id, has_id, NULL))
        return;
    FoundServer *server = g_new(FoundServer, 1);
    *server = (FoundServer){.address = g_strdup_printf("%s:%u", inet_ntoa(sender), told->port),
                            .name = text_plain(told->name, MAX_SERVER_NAME_CHARACTERS),
                            .release = text_plain(told->release, MAX_NAME_CHARACTERS),
                            .players = told->players,
                            .locked = told->locked,
                            .compatible = told->protocol == PROTOCOL_VERSION,
                            .server_id = g_steal_pointer(&id)};
    g_ptr_array_add(search->servers, server);
}

static void on_readable(evutil_socket_t descriptor, short what G_GNUC_UNUSED, void *search) {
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
        note_server(search, told, sender.sin_addr);
    message_free(told);
}

ServerSearch *server_search_start(struct event_base *loop, GError **error) {
    int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0) {
        error_failure(error, "Cannot search the network: %s.", g_strerror(errno));
        return NULL;
    }
    setsockopt(descriptor, SOL_SOCKET, SO_BROADCAST, &(int){1}, sizeof(int));
    ServerSearch *search = g_new(ServerSearch, 1);
    *search = (ServerSearch){
        .socket = descriptor,
        .readable = event_new(loop, descriptor, EV_READ | EV_PERSIST, on_readable, search),
        .timer = evtimer_new(loop, on_timer, search),
        .servers = g_ptr_array_new_with_free_func(found_server_free)};
    event_add(search->readable, NULL);
    clock_arm(search->timer, 0);
    return search;
}

void server_search_free(ServerSearch *search) {
    if (!search)
        return;
    event_free(search->readable);
    event_free(search->timer);
    close(search->socket);
    g_ptr_array_unref(search->servers);
    g_free(search);
}

bool server_search_is_searching(const ServerSearch *search) {
    return event_pending(search->readable, EV_READ, NULL);
}

const GPtrArray *server_search_servers(const ServerSearch *search) {
    return search->servers;
}

const char *server_search_remark(const FoundServer *server) {
    if (!server->compatible)
        return "needs another release";
    return server->locked ? "needs a password" : "";
}
