// parlor-server: its options, and putting its parts together.
#include <stdio.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/base/file.h"
#include "common/base/text.h"
#include "common/cli/command_line.h"
#include "common/net/address.h"
#include "common/net/proof.h"
#include "common/session/link.h"
#include "common/tls/tls_arguments.h"
#include "server/app/discovery_responder.h"
#include "server/app/metrics.h"
#include "server/host/host_commands.h"
#include "server/host/room_command.h"
#include "server/store/schema.h"
#include "server/store/tls_key.h"

enum {
    DEFAULT_HTTP_PORT = 7879
};

static struct {
    char *listen, *store, *name, *password_file, *http;
    LimitArguments limits;
    TlsArguments tls;
    bool lan, quiet, private, trusting;
} given = {.limits.table = server_limit_table};

static const Option options[] = {
    {"listen", OPTION_TEXT, &given.listen, "ADDR:PORT",
     .help = "where to listen (127.0.0.1:7878); port 0 picks a free one"},
    {"lan", OPTION_FLAG, &given.lan, .help = "listen on every interface, and answer 'parlor find'"},
    {"name", OPTION_TEXT, &given.name, "TEXT", .help = "the server's name (this machine's)"},
    {"password-file", OPTION_TEXT, &given.password_file, "FILE",
     .help = "admit only those who know the password on this file's first line"},
    TLS_CERTIFICATE_OPTIONS(given.tls),
    TLS_OFF_OPTION(given.tls.off),
    {"http", OPTION_TEXT, &given.http, "ADDR:PORT", .help = "serve /healthz and /metrics there"},
    {"limit", OPTION_LIMITS, &given.limits, "KEY=VALUE",
     .help = "change one of these limits, shown with their defaults"},
    {"quiet", OPTION_FLAG, &given.quiet, .help = "write no log"},
    // For a server that another Parlor program starts: it admits only those who have
    // PARLOR_INVITE, and if it trusts them, limits no rates and lets them label their seats.
    {"private", OPTION_FLAG, .target = &given.private},
    {"trusting", OPTION_FLAG, .target = &given.trusting},
    {0},
};

static const Option shared_options[] = {
    {"store", OPTION_TEXT, &given.store, "FILE|none",
     .help = "where matches and accounts are kept (~/.local/share/parlor/server.db)"},
    {0},
};

static char *default_store_path(void) {
    return g_build_filename(g_get_user_data_dir(), "parlor",
                            given.private ? "personal.db" : "server.db", NULL);
}

static Store *open_store(GError **error) {
    if (given.store)
        return store_open(g_str_equal(given.store, "none") ? NULL : given.store, &server_schema,
                          error);
    g_autofree char *path = default_store_path();
    Store *store = store_open(path, &server_schema, error);
    if (store || !given.private || !store_error_is_busy(*error))
        return store;
    g_clear_error(error); // the user is playing in another terminal too
    return store_open(NULL, &server_schema, error);
}

static bool read_options(ServerOptions *chosen, GError **error) {
    chosen->invite = given.private ? g_getenv("PARLOR_INVITE") : NULL;
    const char *host_key = g_getenv("PARLOR_HOST_KEY");
    chosen->host_key = host_key && *host_key ? host_key : NULL;
    chosen->trusting = given.private && given.trusting;
    chosen->quiet = given.quiet || given.private;
    chosen->limits = server_limits_default(chosen->trusting);
    if (given.private && !(chosen->invite && *chosen->invite))
        return error_usage(error, "--private needs an invite in PARLOR_INVITE.");
    if (given.name &&
        (!text_is_plain(given.name) || g_utf8_strlen(given.name, -1) > MAX_NAME_CHARACTERS))
        return error_usage(error, "--name takes plain text of at most %d characters.",
                           MAX_NAME_CHARACTERS);
    return tls_arguments_check(&given.tls, error) &&
           limit_table_parse(server_limit_table, &chosen->limits, given.limits.values, error);
}

static bool load_key(Store *store, int socket, TlsIdentity **identity, GError **error) {
    bool is_local = address_socket_is_loopback(socket) && !given.http;
    if (given.private && is_local)
        return true; // only our own programs come, and they start sooner without one
    if (store_keeps_matches(store) && !given.tls.off && !given.tls.certificate)
        return (*identity = tls_key_load(store, error));
    g_autofree char *path = file_state_path("server.pem");
    return tls_arguments_load(&given.tls, path, is_local, identity, error);
}

static void announce(int socket, int http_socket, const TlsIdentity *identity) {
    g_autofree char *address = address_of_socket(socket);
    printf("listening on %s\n", address);
    if (http_socket >= 0) {
        g_autofree char *http_address = address_of_socket(http_socket);
        printf("metrics at %s://%s/metrics\n",
               identity && !address_socket_is_loopback(http_socket) ? "https" : "http",
               http_address);
    }
    if (identity && !address_socket_is_loopback(socket))
        printf("Its key is %s\n", identity->fingerprint.key);
    int port = address_port_of_socket(socket);
    g_autofree char *suffix = port == DEFAULT_PORT ? g_strdup("") : g_strdup_printf(":%d", port);
    g_auto(GStrv) hosts = given.lan ? address_list_lan() : NULL;
    for (char **host = hosts; host && *host; host++)
        printf("Friends type: parlor --server %s%s%s\n", *host, suffix,
               identity ? "" : " --no-tls");
    if (hosts && !*hosts)
        printf("This machine is on no network yet, so friends cannot reach it.\n");
    fflush(stdout);
}

static bool serve_on(Server *server, int socket, GError **error) {
    int http_socket = given.http ? address_listen(given.http, DEFAULT_HTTP_PORT, error) : -1;
    if (*error)
        return false;
    g_autoptr(Metrics) metrics G_GNUC_UNUSED = given.http ? metrics_new(server, http_socket) : NULL;
    g_autoptr(DiscoveryResponder) responder =
        given.lan ? discovery_responder_new(server, address_port_of_socket(socket), error) : NULL;
    if (given.lan && !responder)
        return false;
    announce(socket, http_socket, server_context(server)->options.tls);
    server_run(server, socket);
    return true;
}

static bool serve(char **arguments G_GNUC_UNUSED, GError **error) {
    g_autofree char *name =
        text_plain(given.name ? given.name : g_get_host_name(), MAX_NAME_CHARACTERS);
    g_autofree char *password =
        given.password_file ? link_read_password_file(given.password_file, error) : NULL;
    ServerOptions chosen = {.name = name};
    if (*error || !read_options(&chosen, error))
        return false;
    file_allow_many_open();

    const char *usual_address = given.lan ? "0.0.0.0" : given.private ? ":0" : "127.0.0.1:7878";
    int socket = address_listen(given.listen ? given.listen : usual_address, DEFAULT_PORT, error);
    Store *store = socket >= 0 ? open_store(error) : NULL;
    g_autoptr(TlsIdentity) identity = NULL;
    if (store && !load_key(store, socket, &identity, error))
        g_clear_pointer(&store, store_close);
    chosen.tls = identity;
    uint8_t room_key[PUBLIC_KEY_BYTES];
    if (store && password) {
        ProofKey key = proof_derive_key(password, store_server_id(store), "");
        proof_public_key(&key, room_key);
        chosen.room_key = room_key;
    }
    g_autoptr(Server) server = store ? server_new(&chosen, store, error) : NULL;
    if (!server && socket >= 0)
        close(socket);
    return server && serve_on(server, socket, error);
}

static char *chosen_store_path(void) {
    return given.store ? g_strdup(given.store) : default_store_path();
}

static bool reset_password(char **arguments, GError **error) {
    g_autofree char *path = chosen_store_path();
    g_autofree char *password =
        given.password_file ? link_read_password_file(given.password_file, error) : NULL;
    return !*error && host_commands_reset_password(path, arguments[0], password, error);
}

static bool remove_account(char **arguments, GError **error) {
    g_autofree char *path = chosen_store_path();
    return host_commands_remove_account(path, arguments[0], error);
}

static bool back_up(char **arguments, GError **error) {
    g_autofree char *path = chosen_store_path();
    return host_commands_back_up(path, arguments[0], error);
}

static bool run_room(char **arguments, GError **error) {
    g_autofree char *path = chosen_store_path();
    return room_command_run(path, arguments, error);
}

static const Option reset_options[] = {
    {"password-file", OPTION_TEXT, &given.password_file, "FILE",
     .help = "take the new password from this file's first line, instead of making one up"},
    {0},
};

static const Command *const commands[] = {
    &(Command){.options = options, .run = serve},
    &(Command){"reset-password", "NAME", 1, 1, "give an account a new password", reset_options,
               reset_password},
    &(Command){"remove-account", "NAME", 1, 1, "remove an account, with its ratings and history",
               .run = remove_account},
    &(Command){"room", "[ACTION [TEXT]]", 0, ANY_NUMBER_OF_ARGUMENTS,
               "list who is here; or name, lock, unlock, mute, unmute, remove, end, host",
               .run = run_room},
    &(Command){"backup", "FILE", 1, 1, "copy the store, also while its server runs",
               .run = back_up},
    NULL,
};

int main(int argc G_GNUC_UNUSED, char **argv) {
    const Program program = {.name = "parlor-server",
                             .summary = "host games for a room full of people and their bots",
                             .description =
                                 "It arbitrates every match, and keeps it in its store "
                                 "before anyone is told. Traffic with other machines is encrypted.",
                             .options = shared_options,
                             .commands = commands};
    return command_line_run(&program, argv);
}
