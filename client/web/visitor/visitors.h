// All of a gateway's visitors, and the limits that they share.
#pragma once

#include "client/web/visitor/visitor.h"

typedef struct Visitors Visitors;

// The options must outlive the visitors. Those who were in when the last gateway on this port
// ended are taken back, unless its server was private and ended with it.
Visitors *visitors_new(struct event_base *loop, const GatewayOptions *options, int port);
void visitors_free(Visitors *visitors);

// Answers the request, with the visitor's token, once the server has let them in.
void visitors_admit(Visitors *visitors, const Arrival *arrival, Request *request);
// NULL if the token is NULL or nobody's, or the server has yet to let its owner in.
Visitor *visitors_find(const Visitors *visitors, const char *token);

// `bot` must be a built-in's name. At the limit, the bots of whoever has been away longest end.
bool visitors_start_bot(Visitors *visitors, Visitor *visitor, const char *bot, const char *match,
                        GError **error);
