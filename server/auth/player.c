#include "server/auth/player.h"

#include <string.h>

#include "common/base/text.h"

struct Players {
    Store *store;
    GHashTable *by_key;
    GPtrArray *unsaved; // those who have registered since the last commit
    unsigned online;
};

Players *players_new(Store *store) {
    Players *players = g_new(Players, 1);
    *players = (Players){
        .store = store,
        .by_key = g_hash_table_new(g_str_hash, g_str_equal),
        .unsaved = g_ptr_array_new_with_free_func((GDestroyNotify)player_release),
    };
    return players;
}

void players_free(Players *players) {
    g_ptr_array_unref(players->unsaved);
    g_hash_table_unref(players->by_key);
    g_free(players);
}

unsigned players_online(const Players *players) {
    return players->online;
}

Player *players_find(const Players *players, const char *name) {
    g_autofree char *key = text_name_key(name);
    return g_hash_table_lookup(players->by_key, key);
}

Player *players_hold(Players *players, const char *name, const Identity *identity) {
    Player *player = players_find(players, name);
    if (!player) {
        player = g_new(Player, 1);
        *player = (Player){.players = players,
                           .name = g_strdup(name),
                           .key = text_name_key(name),
                           .identity = *identity};
        g_hash_table_insert(players->by_key, player->key, player);
    }
    return player_hold(player);
}

static StoredAccount account_of(const Player *player) {
    StoredAccount account;
    g_strlcpy(account.name, player->name, sizeof account.name);
    memcpy(account.public_key, player->public_key, PUBLIC_KEY_BYTES);
    account.identity = player->identity;
    return account;
}

// A new account is in memory before it is in the store.
bool players_find_account(const Players *players, const char *name, StoredAccount *account,
                          GError **error) {
    const Player *player = players_find(players, name);
    if (!player || !player->registered)
        return accounts_find(players->store, name, account, error);
    *account = account_of(player);
    return true;
}

bool players_have_unsaved(const Players *players) {
    return players->unsaved->len > 0;
}

bool players_write_unsaved(const Players *players, GError **error) {
    for (guint i = 0; i < players->unsaved->len; i++) {
        const Player *player = players->unsaved->pdata[i];
        StoredAccount account = account_of(player);
        if (!accounts_add(players->store, &account, &player->guest_identity, error))
            return false;
    }
    return true;
}

void players_mark_saved(Players *players) {
    g_ptr_array_set_size(players->unsaved, 0);
}

Player *player_hold(Player *player) {
    player->references++;
    return player;
}

void player_release(Player *player) {
    if (--player->references > 0)
        return;
    g_hash_table_remove(player->players->by_key, player->key);
    g_free(player->name);
    g_free(player->key);
    g_free(player);
}

void player_count_login(Player *player) {
    if (player->logins++ == 0)
        player->players->online++;
}

void player_count_logout(Player *player) {
    if (--player->logins == 0)
        player->players->online--;
}

bool player_has_identity(const Player *player, const Identity *identity) {
    return identity_equal(identity, &player->identity) ||
           (player->registered && identity_equal(identity, &player->guest_identity));
}

void player_reclaim(Player *player, const Identity *identity) {
    if (player->logins == 0 && !player->registered)
        player->identity = *identity;
}

void player_set_account(Player *player, const StoredAccount *account) {
    if (!player->registered)
        player->guest_identity = player->identity;
    player->registered = true;
    player->identity = account->identity;
    memcpy(player->public_key, account->public_key, PUBLIC_KEY_BYTES);
}

void player_register(Player *player, const uint8_t public_key[PUBLIC_KEY_BYTES]) {
    StoredAccount account = {.identity = identity_draw()};
    memcpy(account.public_key, public_key, PUBLIC_KEY_BYTES);
    player_set_account(player, &account);
    g_ptr_array_add(player->players->unsaved, player_hold(player));
}

void player_give_up_name(Player *player) {
    G_STATIC_ASSERT(MAX_NAME_CHARACTERS < 36); // so nobody can log in under a UUID
    g_hash_table_remove(player->players->by_key, player->key);
    g_free(player->name);
    g_free(player->key);
    player->name = g_uuid_string_random();
    player->key = text_name_key(player->name);
    g_hash_table_insert(player->players->by_key, player->key, player);
}
