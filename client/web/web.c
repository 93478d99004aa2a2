#include "client/web/web.h"

#include <stdio.h>

#include "client/core/options.h"
#include "client/web/gateway.h"
#include "client/web/server_lookup.h"
#include "common/base/file.h"
#include "common/base/loop.h"
#include "common/cli/signals.h"
#include "common/net/address.h"

enum {
    WEB_PORT = 7880
};

static struct {
    SiteArguments site;
    bool watch_only;
    char **host_names;
    LimitArguments limits;
} given = {.limits.table = web_limit_table};

static bool serve(EventLoop *loop, const GatewayOptions *options, GError **error) {
    g_autofree char *key_path = file_state_path("gateway.pem");
    given.site.tls.off = client_options.no_tls;
    g_autoptr(SiteAddress) address = site_address_listen(&given.site, WEB_PORT, key_path, error);
    g_autoptr(Gateway) gateway = address ? gateway_new(loop, address, options, error) : NULL;
    if (!gateway)
        return false;
    g_autoptr(Signals) signals G_GNUC_UNUSED = signals_stop_loop(loop);
    g_autofree char *listening = address_of_socket(address->socket);
    printf("listening on %s\n", listening);
    site_address_print_urls(address);
    fflush(stdout);
    event_base_dispatch(loop);
    return true;
}

static bool run_web(char **arguments G_GNUC_UNUSED, GError **error) {
    GatewayOptions options = {.watch_only = given.watch_only, .host_names = given.host_names};
    if (!web_limits_parse(given.limits.values, &options.limits, error))
        return false;
    file_allow_many_open();
    // Each visitor proves the room's password; the host's key is not lent to them.
    g_unsetenv("PARLOR_ROOM_KEY");

    g_autoptr(LocalServer) local = NULL;
    if (!options_server() && !(local = local_server_start(LOCAL_SERVER_GUESTS, error)))
        return false;
    g_autoptr(EventLoop) loop = event_base_new();
    options.server =
        (LinkOptions){.address = local ? local_server_address(local) : options_server(),
                      .invite = local ? local_server_invite(local) : NULL};
    g_autofree char *address = server_lookup(loop, &options.server, client_options.no_tls, error);
    options.server.known_as = options.server.address;
    options.server.address = address;
    return address && serve(loop, &options, error);
}

static const Option web_options[] = {
    {.name = "listen",
     .kind = OPTION_TEXT,
     .target = &given.site.listen,
     .placeholder = "ADDR:PORT",
     .help = "Where browsers connect (default: 127.0.0.1:7880)"},
    {.name = "lan",
     .kind = OPTION_FLAG,
     .target = &given.site.lan,
     .help = "Listen on every interface, and print the address and its QR code"},
    TLS_CERTIFICATE_OPTIONS(given.site.tls),
    {.name = "watch-only",
     .kind = OPTION_FLAG,
     .target = &given.watch_only,
     .help = "Let visitors watch, but not play or chat"},
    {.name = "host",
     .kind = OPTION_LIST,
     .target = &given.host_names,
     .placeholder = "NAME",
     .help = "A further host name by which browsers may come"},
    {.name = "limit",
     .kind = OPTION_LIMITS,
     .target = &given.limits,
     .placeholder = "KEY=VALUE",
     .help = "Change one of these limits, shown with their defaults"},
    {0},
};

const Command web_command = {
    .name = "web",
    .arguments = "",
    .summary = "Let browsers play and watch",
    .options = web_options,
    .run = run_web,
};
