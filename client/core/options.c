#include "client/core/options.h"

#include "common/tls/tls_arguments.h"

ClientOptions client_options;

const Option client_option_table[] = {
    {.name = "server",
     .kind = OPTION_TEXT,
     .target = &client_options.server,
     .placeholder = "HOST[:PORT]",
     .help = "The server to use (default: PARLOR_SERVER, or else a private one)"},
    {.name = "name",
     .kind = OPTION_TEXT,
     .target = &client_options.name,
     .placeholder = "NAME",
     .help = "Your name at the table (default: your login name)"},
    {.name = "plain",
     .kind = OPTION_FLAG,
     .target = &client_options.plain,
     .help = "Line by line, for scripts and screen readers"},
    {.name = "password-file",
     .kind = OPTION_TEXT,
     .target = &client_options.password_file,
     .placeholder = "FILE",
     .help = "Read the room's password from FILE"},
    {.name = "account-file",
     .kind = OPTION_TEXT,
     .target = &client_options.account_file,
     .placeholder = "FILE",
     .help = "Read your own password from FILE"},
    TLS_OFF_OPTION(client_options.no_tls),
    {.name = "hint-bot",
     .kind = OPTION_TEXT,
     .target = &client_options.hint_bot,
     .placeholder = "BOT",
     .help = "The bot behind hints and the autopilot (default: champion)"},
    {0},
};

const char *options_server(void) {
    if (client_options.server)
        return client_options.server;
    const char *server = g_getenv("PARLOR_SERVER");
    return server && *server ? server : NULL;
}

const char *options_name(void) {
    return client_options.name ? client_options.name : g_get_user_name();
}

static bool read_password(const char *path, const char **password, GError **error) {
    if (path)
        *password = link_read_password_file(path, error);
    return !path || *password;
}

Destination *destination_at(const char *address, GError **error) {
    g_autoptr(Destination) destination = g_new0(Destination, 1);
    LinkOptions *link = &destination->link;
    link->address = g_strdup(address);
    link->no_tls = client_options.no_tls;
    link->name = g_strdup(options_name());
    // In a classroom everybody's login name may be the same.
    link->any_name = !client_options.name;
    if (!read_password(client_options.password_file, &link->room_password, error) ||
        !read_password(client_options.account_file, &link->account_password, error))
        return NULL;
    return g_steal_pointer(&destination);
}

Destination *destination_start(LocalServerKind kind, GError **error) {
    g_autoptr(LocalServer) local = local_server_start(kind, error);
    Destination *destination = local ? destination_at(local_server_address(local), error) : NULL;
    if (!destination)
        return NULL;
    destination->link.invite = local_server_invite(local);
    // Nobody would start this server again.
    destination->link.no_reconnect = true;
    destination->local = g_steal_pointer(&local);
    return destination;
}

Destination *destination_from_options(GError **error) {
    const char *server = options_server();
    return server ? destination_at(server, error) : destination_start(LOCAL_SERVER_PERSONAL, error);
}

void destination_free(Destination *destination) {
    if (!destination)
        return;
    g_clear_pointer(&destination->local, local_server_free);
    g_free((char *)destination->link.address);
    g_free((char *)destination->link.name);
    g_free((char *)destination->link.room_password);
    g_free((char *)destination->link.account_password);
    g_free(destination);
}

bool destination_is_private(const Destination *destination) {
    return destination->local && destination->link.invite;
}
