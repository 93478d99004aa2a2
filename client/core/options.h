// The options that every command of `parlor` takes, and the server that they lead to.
#pragma once

#include "common/cli/command_line.h"
#include "common/session/link.h"
#include "common/session/local_server.h"

typedef struct {
    char *server;
    char *name;
    bool plain, no_tls;
    char *password_file;
    char *account_file;
    char *hint_bot;
} ClientOptions;

// Filled in, through the table, before a command runs.
extern ClientOptions client_options;
extern const Option client_option_table[];

// From --server or PARLOR_SERVER; NULL if there is neither.
const char *options_server(void);
// From --name, or else the user's login name.
const char *options_name(void);

// Plain data, which owns all that it points to.
typedef struct {
    LinkOptions link;   // ready for link_open, passwords and invite included
    LocalServer *local; // NULL unless we started the server
} Destination;

// The server that the options name, or else a private one that ends with the destination.
Destination *destination_from_options(GError **error);
Destination *destination_at(const char *address, GError **error);
Destination *destination_start(LocalServerKind kind, GError **error);
void destination_free(Destination *destination);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Destination, destination_free)

// Whether nobody else can reach the server.
bool destination_is_private(const Destination *destination);
