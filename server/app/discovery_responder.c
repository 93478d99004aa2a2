#include "server/app/discovery_responder.h"

#include <errno.h>
#include <netinet/in.h>
#include <string.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/net/discovery.h"
#include "discovery.pb-c.h"
#include "server/store/store.h"

struct Beacon {
    Server *server;
    int socket;
    int tcp_port;
    struct event *readable;
};

static void on_probe(evutil_socket_t socket, short what G_GNUC_UNUSED, void *data) {
    const Beacon *beacon = data;
    const Server *server = beacon->server;
    uint8_t bytes[DISCOVERY_PROBE_BYTES];
    struct sockaddr_in from;
    socklen_t from_size = sizeof from;
    ssize_t size = recvfrom(socket, bytes, sizeof bytes, 0, (struct sockaddr *)&from, &from_size);
    if (size != sizeof bytes || memcmp(bytes, DISCOVERY_PROBE, DISCOVERY_MARK_BYTES) != 0)
        return;
    Parlor__Announcement answer = PARLOR__ANNOUNCEMENT__INIT;
    answer.name = (char *)server->options.name;
    answer.release = PARLOR_VERSION;
    answer.protocol = PROTOCOL_VERSION;
    answer.port = (uint32_t)beacon->tcp_port;
    answer.players = server->players_online;
    answer.locked = server->options.room_password != NULL;
    answer.server_id =
        (ProtobufCBinaryData){SERVER_ID_BYTES, (uint8_t *)store_server_id(server->store)};
    if (DISCOVERY_MARK_BYTES + parlor__announcement__get_packed_size(&answer) > sizeof bytes)
        return;
    memcpy(bytes, DISCOVERY_ANSWER, DISCOVERY_MARK_BYTES);
    size_t packed = parlor__announcement__pack(&answer, bytes + DISCOVERY_MARK_BYTES);
    sendto(socket, bytes, DISCOVERY_MARK_BYTES + packed, 0, (struct sockaddr *)&from, from_size);
}

Beacon *beacon_new(Server *server, int tcp_port, GError **error) {
    int own = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    struct sockaddr_in everywhere = {.sin_family = AF_INET, .sin_port = htons(DEFAULT_PORT)};
    // Shared, so that every server on this machine hears a broadcast.
    if (own < 0 || setsockopt(own, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(own, (struct sockaddr *)&everywhere, sizeof everywhere) != 0) {
        error_failure(error, "Cannot answer discovery on UDP port %d: %s.", DEFAULT_PORT,
                      g_strerror(errno));
        if (own >= 0)
            close(own);
        return NULL;
    }
    Beacon *beacon = g_new(Beacon, 1);
    *beacon = (Beacon){server, own, tcp_port,
                       event_new(server->loop, own, EV_READ | EV_PERSIST, on_probe, beacon)};
    event_add(beacon->readable, NULL);
    return beacon;
}

void beacon_free(Beacon *beacon) {
    event_free(beacon->readable);
    close(beacon->socket);
    g_free(beacon);
}
