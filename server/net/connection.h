// One client's connection, from its opening to its last words.
#pragma once

#include "parlor.pb-c.h"
#include "server/auth/player.h"
#include "server/net/address_quota.h"

typedef Parlor__Error__Code RefusalCode;
#define REFUSAL(name) PARLOR__ERROR__CODE__##name

typedef enum {
    CONNECTION_NEW,       // awaits Hello
    CONNECTION_GREETED,   // awaits Login
    CONNECTION_READY,     // logged in
    CONNECTION_DEPARTING, // closed in this pass, and still at its tables
    CONNECTION_DEPARTED,  // only its last words and its socket are left
} ConnectionState;

struct Connection {
    Server *server;
    ConnectionState state;
    bool bot, any_name, follows_lobby;
    Player *player;     // from the login until it has departed
    GPtrArray *matches; // those that it gets news of
    Allowance messages, chats, guesses;
    Peer *peer;
    char *wanted_name; // as in Hello
    char *orders_from; // a name key
    uint8_t nonce[NONCE_BYTES];
    GHashTable *view_cursors; // see lookups.c

    // The rest is for connection.c, inbox.c, outbox.c and heartbeat.c.
    int socket;
    bool has_output, has_input, pinged, peer_gone;
    struct event *readable, *writable;
    GString *input;  // only while it holds unhandled bytes
    GString *output; // `sent` of it are gone, and up to `released` is committed and may go
    size_t sent, released, stalled;
    int64_t heard_at_ms; // until it is logged in and after it has departed: when that state began
    GList link;
};

// Takes the socket.
void connection_open(Server *server, int socket, Peer *peer);
// Turns a new socket away with a reason, and closes it.
void connection_turn_away(int socket, RefusalCode code, const char *text);

// These queue a member of ServerMessage: unasked, or as the answer to the request in hand.
void connection_send(Connection *connection, const ProtobufCMessage *body);
void connection_answer(Connection *connection, const ProtobufCMessage *body);
void connection_send_frames(Connection *connection, const GString *frames);
// Answers with an Error; `match` may be NULL. Returns false, for `return connection_refuse(...)`.
bool connection_refuse(Connection *connection, RefusalCode code, const char *match,
                       const char *format, ...) G_GNUC_PRINTF(4, 5);

// The one way to close a connection; safe to call twice. It is freed after the pass.
void connection_close(Connection *connection, RefusalCode code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

// Whether it may try a code or password now, and the charge for one that was wrong.
bool connection_may_guess(Connection *connection);
void connection_count_wrong_guess(Connection *connection);

// For the loop. connection_lose closes one whose peer will read no more.
void connection_lose(Connection *connection, const char *cause);
void connection_free(Connection *connection);
void connection_free_buffer(GString *buffer);
void connection_mark_departed(Connection *connection);
void connection_tell_paused(Connection *connection);
void connection_resume(Connection *connection);
// For a server that stops: says so and frees the connection, leaving its seats as they are.
void connection_end_now(Connection *connection, bool output_is_saved);
