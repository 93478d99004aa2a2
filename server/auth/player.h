// A name in use. It stays its owner's for as long as a connection or an unfinished seat has it.
#pragma once

#include "server/app/server.h"

// A one-way mark of who somebody is: of a guest's name and token, or of a registered name.
typedef struct {
    uint8_t bytes[16];
} Identity;

// With no token, a registered player's.
Identity identity_of(const char *name_key, const uint8_t *token, size_t token_size);
bool identity_equal(const Identity *one, const Identity *other);

typedef struct {
    Server *server;
    char *name;
    char *key;
    Identity identity;
    Identity guest_identity; // the one before registering
    bool registered;
    uint8_t public_key[PUBLIC_KEY_BYTES];
    int references;
    int connections;
    Connection *order_taker; // its connection that takes seats from another player
} Player;

Player *player_find(const Server *server, const char *name);
// The player with that name, made with this identity if there is none; the caller releases it.
Player *player_hold(Server *server, const char *name, const Identity *identity);
void player_release(Player *player);

// Makes it the registered owner of its name.
void player_set_account(Player *player, const uint8_t public_key[PUBLIC_KEY_BYTES]);
