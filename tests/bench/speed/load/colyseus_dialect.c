// Colyseus 0.18: a seat is reserved over HTTP, and then messages go over a WebSocket.
#include <jansson.h>
#include <string.h>
#include <unistd.h>

#include "tests/bench/speed/load/load.h"

enum {
    JOIN_ROOM = 10,
    ROOM_DATA = 13,
    BINARY_FRAME = 0x82,
    MASKED = 0x80,
    LONGEST_SHORT_FRAME = 125,
};

static void queue_frame(Peer *peer, const char *payload) {
    const char head[] = {(char)BINARY_FRAME, (char)(MASKED | strlen(payload)), 0, 0, 0, 0};
    g_string_append_len(peer->output, head, sizeof head);
    g_string_append(peer->output, payload);
}

static void move(Peer *peer) {
    queue_frame(peer, "\r\xa4move\xa4rock"); // ROOM_DATA and two MessagePack strings
}

// Sends the output on a new connection, and returns where `end` is in the answer.
static const char *exchange(Peer *peer, const char *end) {
    peer_connect(peer);
    peer_flush(peer);
    g_string_truncate(peer->input, 0);
    while (!strstr(peer->input->str, end))
        peer_receive(peer);
    return strstr(peer->input->str, end);
}

static char *reserve_seat(Peer *peer) {
    g_string_assign(peer->output, "POST /matchmake/joinOrCreate/rps HTTP/1.0\r\nHost: localhost\r\n"
                                  "Content-Type: application/json\r\nContent-Length: 2\r\n\r\n{}");
    exchange(peer, "}");
    close(peer->socket);
    json_auto_t *seat = json_loads(strchr(peer->input->str, '{'), 0, NULL);
    const char *process = NULL, *room = NULL, *session = NULL;
    if (json_unpack(seat, "{ss ss ss}", "processId", &process, "roomId", &room, "sessionId",
                    &session) != 0)
        load_fail("Colyseus gave no seat: %s", peer->input->str);
    return g_strdup_printf("/%s/%s?sessionId=%s", process, room, session);
}

static void open_peer(Peer *peer) {
    g_autofree char *path = reserve_seat(peer);
    g_string_printf(peer->output,
                    "GET %s HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n"
                    "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
                    path);
    const char *end = exchange(peer, "\r\n\r\n");
    g_string_erase(peer->input, 0, end + 4 - peer->input->str);
}

static size_t take(Peer *peer, const uint8_t *bytes, size_t size) {
    size_t used = 0;
    for (; size - used > 2 && size - used >= 2U + bytes[used + 1]; used += 2U + bytes[used + 1]) {
        int kind = bytes[used + 2];
        if (bytes[used] != BINARY_FRAME || bytes[used + 1] > LONGEST_SHORT_FRAME ||
            (kind != JOIN_ROOM && kind != ROOM_DATA))
            load_fail("Colyseus sent a message of an unexpected kind");
        if (kind == JOIN_ROOM)
            queue_frame(peer, "\n");
        else
            peer_note_reveal(peer);
        move(peer);
    }
    return used;
}

const Dialect colyseus_dialect = {"colyseus", open_peer, take};
