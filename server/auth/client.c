#include "server/auth/client.h"

#include <string.h>

struct Clients {
    ServerContext *context;
    GQueue all;
    GuestList *guest_list;
    GHashTable *order_takers; // by Player: its latest client that takes another player's orders
};

Clients *clients_new(ServerContext *context) {
    Clients *clients = g_new(Clients, 1);
    *clients = (Clients){.context = context,
                         .guest_list = guest_list_new(),
                         .order_takers = g_hash_table_new(NULL, NULL)};
    return clients;
}

void clients_free(Clients *clients) {
    while (clients->all.head)
        client_free(clients->all.head->data);
    g_hash_table_unref(clients->order_takers);
    guest_list_free(clients->guest_list);
    g_free(clients);
}

const GQueue *clients_all(const Clients *clients) {
    return &clients->all;
}

GuestList *clients_guest_list(const Clients *clients) {
    return clients->guest_list;
}

Client *client_new(Clients *clients, Connection *connection) {
    Client *client = g_new(Client, 1);
    *client = (Client){.context = clients->context,
                       .connection = connection,
                       .matches = g_ptr_array_new(),
                       .clients = clients,
                       .link.data = client};
    g_queue_push_tail_link(&clients->all, &client->link);
    connection_set_owner(connection, client);
    return client;
}

static void log_out(Client *client) {
    GHashTable *order_takers = client->clients->order_takers;
    if (g_hash_table_lookup(order_takers, client->player) == client)
        g_hash_table_remove(order_takers, client->player);
    client->context->room_changed |= !client->bot;
    player_count_logout(client->player);
    player_release(client->player);
}

void client_free(Client *client) {
    if (client->player)
        log_out(client);
    g_queue_unlink(&client->clients->all, &client->link);
    g_clear_pointer(&client->view_cursors, g_hash_table_unref);
    g_ptr_array_unref(client->matches);
    g_free(client->wanted_name);
    g_free(client->orders_from);
    g_free(client);
}

void client_log_in(Client *client, Player *player) {
    client->player = player;
    client->state = CLIENT_LOGGED_IN;
    g_clear_pointer(&client->wanted_name, g_free);
    client->context->room_changed |= !client->bot;
    player_count_login(player);
    if (client->orders_from)
        g_hash_table_insert(client->clients->order_takers, player, client);
    connection_mark_logged_in(client->connection, player->name);
}

Client *client_find_own_bot(const Client *client, const char *name) {
    const Player *player = players_find(client->player->players, name);
    Client *bot = g_hash_table_lookup(client->clients->order_takers, player);
    bool obeys = bot && connection_is_open(bot->connection) &&
                 strcmp(bot->orders_from, client->player->key) == 0;
    return obeys ? bot : NULL;
}

bool client_may_speak(const Client *client) {
    const GuestList *list = client->clients->guest_list;
    return !guest_list_has_mark(list, client->player, GUEST_MUTED) &&
           !guest_list_objection(list, client->player, false);
}

bool client_ignores(const Client *client, const char *name) {
    return guest_list_ignores(client->clients->guest_list, client->player, name);
}

void client_charge(Client *client, double messages) {
    token_bucket_charge(&client->messages, messages);
}

bool client_may_guess(Client *client) {
    int64_t now = client->context->now_ms;
    TokenRate rate = address_quota_guess_rate(&client->context->options.limits);
    TokenRate share = {rate.per_second / GUESS_SHARE_OF_A_CONNECTION, rate.burst_seconds};
    double own = token_bucket_left(&client->guesses, share, now);
    double shared = token_bucket_left(&connection_quota(client->connection)->guesses, rate, now);
    return own >= 1 && shared >= 1;
}

void client_count_wrong_guess(Client *client) {
    token_bucket_charge(&client->guesses, 1);
    token_bucket_charge(&connection_quota(client->connection)->guesses, 1);
}
