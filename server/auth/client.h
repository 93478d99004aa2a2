// Who is at the other end of a connection, from its first message until it closes.
#pragma once

#include "server/auth/guest_list.h"
#include "server/net/connection.h"

// All the clients.
typedef struct Clients Clients;

typedef enum {
    CLIENT_NEW,     // awaits Hello
    CLIENT_GREETED, // awaits Login
    CLIENT_LOGGED_IN,
} ClientState;

typedef struct {
    ServerContext *context;
    Connection *connection;
    ClientState state;
    bool bot, any_name, any_settings, follows_lobby, follows_room, wants_short_views;
    Player *player;     // once logged in
    GPtrArray *matches; // those that it is a member of
    TokenBucket messages, chats, guesses;
    char *wanted_name; // as in Hello
    char *orders_from; // the name key of the player who may seat this bot
    uint8_t nonce[NONCE_BYTES];
    GHashTable *view_cursors; // see history_requests.c
    Clients *clients;
    GList link;
} Client;

Clients *clients_new(ServerContext *context);
// Frees every client, and leaves their connections and matches alone.
void clients_free(Clients *clients);
// Of Client.
const GQueue *clients_all(const Clients *clients);

GuestList *clients_guest_list(const Clients *clients);

// Becomes the connection's owner.
Client *client_new(Clients *clients, Connection *connection);
void client_free(Client *client);
// Takes the caller's hold on the player.
void client_log_in(Client *client, Player *player);
// The connected bot of that name which takes this client's orders, or NULL.
Client *client_find_own_bot(const Client *client, const char *name);

// Whether its chat and challenges reach others.
bool client_may_speak(const Client *client);
bool client_ignores(const Client *client, const char *name);

// Counts costly work against its limit of messages.
void client_charge(Client *client, double messages);
// Whether it may try a code or password now, and the charge for one that was wrong.
bool client_may_guess(Client *client);
void client_count_wrong_guess(Client *client);
