// A name in use. It stays its owner's for as long as a client or an unfinished seat has it.
#pragma once

#include "server/store/accounts.h"

// The names in use, and the accounts that the store does not have yet.
typedef struct Players Players;

// Only this module changes one.
typedef struct {
    Players *players;
    char *name;
    char *key;
    Identity identity;
    Identity guest_identity; // the one before registering
    bool registered;
    uint8_t public_key[PUBLIC_KEY_BYTES];
    int references;
    int logins;
} Player;

Players *players_new(Store *store);
// After every client and match.
void players_free(Players *players);

unsigned players_online(const Players *players);
Player *players_find(const Players *players, const char *name);
// The player with that name, made with this identity if there is none; the caller releases it.
Player *players_hold(Players *players, const char *name, const Identity *identity);
// False if there is none, or with the error set.
bool players_find_account(const Players *players, const char *name, StoredAccount *account,
                          GError **error);

// Their part in a commit: new accounts.
bool players_have_unsaved(const Players *players);
bool players_write_unsaved(const Players *players, GError **error);
void players_mark_saved(Players *players);

Player *player_hold(Player *player);
void player_release(Player *player);
void player_count_login(Player *player);
void player_count_logout(Player *player);

// Whether that is its identity, or was before it registered.
bool player_has_identity(const Player *player, const Identity *identity);
// Gives a guest's name to this identity, unless somebody is logged in under it.
void player_reclaim(Player *player, const Identity *identity);
// Makes it the registered owner of its name: of an account in the store, or of a new one.
void player_set_account(Player *player, const StoredAccount *account);
void player_register(Player *player, const uint8_t public_key[PUBLIC_KEY_BYTES]);
// Frees the name at once, though seats may hold the player for a while yet. Close its connections
// first.
void player_give_up_name(Player *player);
