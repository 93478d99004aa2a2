// The gateway's addresses, and what each of them does. docs/browser.md lists them.
#pragma once

#include "client/web/visitor/visitor.h"
#include "common/http/site_address.h"

typedef struct Gateway Gateway;

// Takes over the listening socket. The address and the options must outlive the gateway.
Gateway *gateway_new(struct event_base *loop, const SiteAddress *address,
                     const GatewayOptions *options, GError **error);
void gateway_free(Gateway *gateway);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gateway, gateway_free)
