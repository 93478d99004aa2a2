#include "server/app/discovery_responder.h"

#include <errno.h>
#include <netinet/in.h>
#include <string.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/net/discovery.h"
#include "common/net/proof.h"
#include "discovery.pb-c.h"

struct DiscoveryResponder {
    Server *server;
    int socket;
    int tcp_port;
    struct event *readable;
};

static void on_probe(evutil_socket_t socket, short what G_GNUC_UNUSED, void *data) {
    const DiscoveryResponder *responder = data;
    const ServerOptions *options = &server_context(responder->server)->options;
    ServerStatus status = server_status(responder->server);
    uint8_t bytes[DISCOVERY_PROBE_BYTES];
    struct sockaddr_in from;
    socklen_t from_size = sizeof from;
    ssize_t size = recvfrom(socket, bytes, sizeof bytes, 0, (struct sockaddr *)&from, &from_size);
    if (size != sizeof bytes || memcmp(bytes, DISCOVERY_PROBE, DISCOVERY_MARK_BYTES) != 0)
        return;
    Parlor__Announcement answer = PARLOR__ANNOUNCEMENT__INIT;
    answer.name = (char *)options->name;
    answer.release = PARLOR_VERSION;
    answer.protocol = PROTOCOL_VERSION;
    answer.port = (uint32_t)responder->tcp_port;
    answer.players = status.players;
    answer.locked = options->room_key != NULL;
    answer.server_id = (ProtobufCBinaryData){SERVER_ID_BYTES, (uint8_t *)status.id};
    if (DISCOVERY_MARK_BYTES + parlor__announcement__get_packed_size(&answer) > sizeof bytes)
        return;
    memcpy(bytes, DISCOVERY_ANSWER, DISCOVERY_MARK_BYTES);
    size_t packed = parlor__announcement__pack(&answer, bytes + DISCOVERY_MARK_BYTES);
    sendto(socket, bytes, DISCOVERY_MARK_BYTES + packed, 0, (struct sockaddr *)&from, from_size);
}

DiscoveryResponder *discovery_responder_new(Server *server, int tcp_port, GError **error) {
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
    DiscoveryResponder *responder = g_new(DiscoveryResponder, 1);
    *responder = (DiscoveryResponder){
        server, own, tcp_port,
        event_new(server_context(server)->loop, own, EV_READ | EV_PERSIST, on_probe, responder)};
    event_add(responder->readable, NULL);
    return responder;
}

void discovery_responder_free(DiscoveryResponder *responder) {
    event_free(responder->readable);
    close(responder->socket);
    g_free(responder);
}
