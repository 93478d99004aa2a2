// The client's side of the protocol, on a libevent loop. It connects, logs in, answers
// heartbeats, and after a lost connection comes back with backoff and rejoins its matches and
// tournaments.
#pragma once

#include <event2/event.h>
#include <glib.h>
#include <stdbool.h>

#include "common/session/link_options.h"
#include "parlor.pb-c.h"

typedef struct Link Link;

// Handlers run from the loop, never from inside a link_ call. Each may free the link.
typedef struct {
    // Logged in; also after each reconnection, when every match that the link was in then sends
    // its Table and State again. A move sent before the loss may not have arrived, which a
    // SeatSession sees to. Requests that had no answer yet will get none.
    void (*ready)(void *context, bool again);
    // Everything but the login and heartbeats. The message lives until the handler returns. Its
    // strings are the server's: pass them through text_plain before showing them.
    void (*message)(void *context, const Parlor__ServerMessage *message);
    // `why` is a plain sentence. With `retrying`, the link keeps trying for the grace time and
    // then calls this again without it. A first connection that fails is not retried.
    void (*lost)(void *context, const char *why, bool retrying);
    // Optional, and may block. Returns a password for the link to free, or NULL to give up.
    char *(*ask_password)(void *context, LinkPassword which);
} LinkHandlers;

// Fails only on an address that cannot be looked up; the rest is told to `lost`.
Link *link_open(struct event_base *loop, const LinkOptions *options, const LinkHandlers *handlers,
                void *context, GError **error);
// Writes what is still queued, as far as the socket takes it.
void link_free(Link *link);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Link, link_free)

// `body` is any member of ClientMessage, such as `&move.base`. All that one pass of the loop sends
// goes out in one write. While the link is not ready, messages are dropped.
void link_send(Link *link, const ProtobufCMessage *body);
// The same with a fresh request number, which it returns.
uint32_t link_request(Link *link, const ProtobufCMessage *body);
// The same with the caller's own number, for one that relays another's requests.
void link_send_numbered(Link *link, uint32_t request, const ProtobufCMessage *body);
// Leaves every match and tournament, so that nobody waits for this player to come back.
void link_leave_all(Link *link);
// As channel_set_patient.
void link_set_patient(Link *link, bool is_patient);

// Derives the account's key (about 200 ms) and sends Enrol; returns the request number. The key
// is saved once Enrolled comes.
uint32_t link_register(Link *link, const char *password);

struct event_base *link_loop(const Link *link);
bool link_is_ready(const Link *link);
// As the server gave them; they belong to the link.
const char *link_name(const Link *link);
const char *link_server_name(const Link *link);
const uint8_t *link_server_id(const Link *link); // SERVER_ID_BYTES; known once it has greeted
const char *link_address(const Link *link);
// The Error code with which the server last closed the connection, or UNKNOWN. A password that
// was needed and not given counts as a wrong one.
Parlor__Error__Code link_refusal(const Link *link);
// Whether it was lost because the server showed another key than the one remembered.
bool link_key_has_changed(const Link *link);
// Inside the `message` handler: that message's bytes.
const uint8_t *link_message_bytes(const Link *link, size_t *size);

// Our environment, plus what lets a parlor-bot that we start into the same server. Caller frees.
GStrv link_child_environment(const Link *link);

// The first line of a password file, which the caller frees.
char *link_read_password_file(const char *path, GError **error);
