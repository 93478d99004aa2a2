// The people and bots that have come in through the gateway. Each is a guest with a connection of
// its own to the server, which outlasts the browser's so that a reload keeps the seat.
#pragma once

#include "client/web/limits.h"
#include "common/http/http.h"
#include "common/session/link.h"

typedef struct Visitors Visitors;
typedef struct Visitor Visitor;

typedef struct {
    LinkOptions server; // what every visitor's link starts from
    bool watch_only;
    WebLimits limits;
    char *const *host_names; // as in origin_objection
} GatewayOptions;

// The options must outlive the visitors. Those who were in when the last gateway on this port
// ended are taken back, unless its server was private and ended with it.
Visitors *visitors_new(struct event_base *loop, const GatewayOptions *options, int port);
void visitors_free(Visitors *visitors);

typedef struct {
    const char *name;
    const char *password; // the room's, or ""
    bool bot, any_name;
} Arrival;

// Answers the request, with the visitor's token, once the server has let them in.
void visitors_admit(Visitors *visitors, const Arrival *arrival, Request *request);
// For a request that is exposed. The code is not "password", so that the page never asks for one.
void visitor_refuse_password(Request *request);
// NULL if the token is NULL or nobody's.
Visitor *visitors_find(const Visitors *visitors, const char *token);

// Ends the visitor's connection, stream and bots.
void visitor_remove(Visitor *visitor, const char *why);
// The caller owns the JSON.
json_t *visitor_describe(const Visitor *visitor);
// Takes the place of any earlier stream. What came while there was none is not kept.
void visitor_attach_stream(Visitor *visitor, Request *request);
// False if the visitor may not send so much just now.
bool visitor_spend(Visitor *visitor, size_t bytes);
void visitor_relay(Visitor *visitor, uint32_t request, const ProtobufCMessage *body);
// Answers the request, in time, with the review of that seat.
void visitor_ask_for_review(Visitor *visitor, const char *match, int seat, Request *request);

// The game of that match if it is the one at which the visitor waits for players, or else NULL.
const char *visitor_awaited_game(const Visitor *visitor, const char *match);
// `bot` must be a built-in's name.
bool visitor_start_bot(Visitor *visitor, const char *bot, const char *match, GError **error);
void visitor_dismiss_bots(Visitor *visitor, const char *match);
