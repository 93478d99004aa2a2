// The server that the app is on: connecting, asking for passwords, and what to do when it is lost.
#pragma once

#include "client/screen/app/app.h"

// Goes to a destination, which it takes, or with NULL tells of the error, which it takes.
void current_server_open(App *app, Destination *destination, GError *error);
// At the start: goes where the options say, or for the menu, where it was last. Either way under
// the name that the user had there.
void current_server_open_first(App *app);
// Logs in again to the same server, with its options as they are now.
void current_server_reopen(App *app);
// Asks for another name, and logs in again under it.
void current_server_ask_name(App *app);
// Also ends a server that we started.
void current_server_close(App *app);
// Leaves the present server for one that we start.
void current_server_start(App *app, LocalServerKind kind);

// "ada at Room 12", for the top line. The caller frees it.
char *current_server_describe(const App *app);
// The address that another player would give to --server; NULL if nobody else can come.
char *current_server_public_address(const App *app);
