// The app's connection: making it, asking for its passwords, and what to do when it is lost.
#pragma once

#include "client/screen/app/app.h"

// Goes to a destination, which it takes, or with NULL tells of the error, which it takes.
void connection_open(App *app, Destination *destination, GError *error);
// Logs in again to the same server, with its options as they are now.
void connection_reopen(App *app);
// Asks for another name, and logs in again under it.
void connection_ask_name(App *app);
// Also ends a server that we started.
void connection_close(App *app);
// Leaves the present server for one that we start.
void connection_start_server(App *app, LocalServerKind kind);

// "ada at Room 12", for the top line. The caller frees it.
char *connection_describe(const App *app);
// The address that another player would give to --server; NULL if nobody else can come.
char *connection_public_address(const App *app);
