// The gateway's addresses, and what each of them does. docs/browser.md lists them.
#pragma once

#include "client/web/visitor.h"

typedef struct Gateway Gateway;

// Takes over the listening socket. The options must outlive the gateway.
Gateway *gateway_new(struct event_base *loop, int socket, const GatewayOptions *options,
                     GError **error);
void gateway_free(Gateway *gateway);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gateway, gateway_free)
