#include "client/web/web.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "client/core/options.h"
#include "client/web/gateway.h"
#include "client/web/probe.h"
#include "client/web/qr.h"
#include "common/base/error.h"
#include "common/base/file.h"
#include "common/net/address.h"

typedef struct event_base Loop;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Loop, event_base_free)

static struct {
    char *listen;
    bool lan, watch_only;
    char **host_names, **limits;
} given;

static void on_signal(evutil_socket_t number G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *loop) {
    event_base_loopbreak(loop);
}

static void print_qr_code(const char *url) {
    if (!g_get_charset(NULL))
        return;
    // A camera needs dark on light, whatever the terminal's own colours are.
    bool coloured = isatty(STDOUT_FILENO) && !g_getenv("NO_COLOR");
    g_auto(GStrv) lines = qr_lines(url);
    for (char **line = lines; line && *line; line++)
        printf("%s%s%s\n", coloured ? "\033[97;40m" : "", *line, coloured ? "\033[0m" : "");
}

static char *url_at(const char *host, int socket) {
    return g_strdup_printf("http://%s:%d/", host, address_port_of_socket(socket));
}

static void announce(int socket, char *const *lan_addresses) {
    g_autofree char *address = address_of_socket(socket);
    printf("listening on %s\n", address);
    if (!lan_addresses)
        printf("Open http://%s/ in a browser.\n", address);
    else if (!*lan_addresses)
        printf("This machine is on no network, so only it can open the page, at port %d.\n",
               address_port_of_socket(socket));
    for (char *const *host = lan_addresses; host && *host; host++) {
        g_autofree char *url = url_at(*host, socket);
        printf(host == lan_addresses ? "Open %s in a browser.\n" : "On another network: %s\n", url);
        if (host == lan_addresses)
            print_qr_code(url);
    }
    fflush(stdout);
}

static bool serve(Loop *loop, GatewayOptions options, GError **error) {
    const char *listen = given.listen ? given.listen : given.lan ? "0.0.0.0" : "127.0.0.1";
    int socket = address_listen(listen, WEB_PORT, error);
    if (socket < 0)
        return false;
    g_auto(GStrv) lan_addresses = given.lan ? address_list_lan() : NULL;
    g_autofree char *lan_url = given.lan && *lan_addresses ? url_at(*lan_addresses, socket) : NULL;
    options.lan_url = lan_url;
    g_autoptr(Gateway) gateway = gateway_new(loop, socket, &options, error);
    if (!gateway)
        return false;
    struct event *signals[] = {evsignal_new(loop, SIGINT, on_signal, loop),
                               evsignal_new(loop, SIGTERM, on_signal, loop)};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        event_add(signals[i], NULL);
    announce(socket, lan_addresses);
    event_base_dispatch(loop);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        event_free(signals[i]);
    return true;
}

static bool run_web(char **arguments G_GNUC_UNUSED, GError **error) {
    GatewayOptions options = {.watch_only = given.watch_only, .host_names = given.host_names};
    if (given.lan && given.listen)
        return error_usage(error, "Give --listen or --lan, not both.");
    if (!web_limits_parse(given.limits, &options.limits, error))
        return false;
    file_allow_many_open();
    // Each visitor proves the room's password; the host's key is not lent to them.
    g_unsetenv("PARLOR_ROOM_KEY");

    g_autoptr(LocalServer) local = NULL;
    if (!options_server() && !(local = local_server_start(LOCAL_SERVER_THROWAWAY, error)))
        return false;
    g_autoptr(Loop) loop = event_base_new();
    g_autofree char *address =
        probe_server(loop, local ? local_server_address(local) : options_server(), error);
    options.address = address;
    options.invite = local ? local_server_invite(local) : NULL;
    return address && serve(loop, options, error);
}

static const Option web_options[] = {
    {.name = "listen",
     .kind = OPTION_TEXT,
     .target = &given.listen,
     .placeholder = "ADDR:PORT",
     .help = "Where browsers connect (default: 127.0.0.1:7880)"},
    {.name = "lan",
     .kind = OPTION_FLAG,
     .target = &given.lan,
     .help = "Listen on every interface, and print the address and its QR code"},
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
     .kind = OPTION_LIST,
     .target = &given.limits,
     .placeholder = "KEY=VALUE",
     .help = "Change a limit, such as visitors=100 or bots=0"},
    {0},
};

const Command web_command = {
    .name = "web",
    .arguments = "",
    .summary = "Let browsers play and watch",
    .options = web_options,
    .run = run_web,
};
