#include "server/auth/player.h"

#include <sodium.h>
#include <string.h>

#include "common/base/text.h"

Identity identity_of(const char *name_key, const uint8_t *token, size_t token_size) {
    Identity identity;
    crypto_generichash(identity.bytes, sizeof identity.bytes, (const uint8_t *)name_key,
                       strlen(name_key), token, token_size);
    return identity;
}

bool identity_equal(const Identity *one, const Identity *other) {
    return sodium_memcmp(one->bytes, other->bytes, sizeof one->bytes) == 0;
}

Player *player_find(const Server *server, const char *name) {
    g_autofree char *key = text_name_key(name);
    return g_hash_table_lookup(server->players, key);
}

Player *player_hold(Server *server, const char *name, const Identity *identity) {
    Player *player = player_find(server, name);
    if (!player) {
        player = g_new(Player, 1);
        *player = (Player){.server = server,
                           .name = g_strdup(name),
                           .key = text_name_key(name),
                           .identity = *identity};
        g_hash_table_insert(server->players, player->key, player);
    }
    player->references++;
    return player;
}

void player_release(Player *player) {
    if (--player->references > 0)
        return;
    g_hash_table_remove(player->server->players, player->key);
    g_free(player->name);
    g_free(player->key);
    g_free(player);
}

void player_set_account(Player *player, const uint8_t public_key[PUBLIC_KEY_BYTES]) {
    if (player->registered)
        return;
    player->registered = true;
    player->guest_identity = player->identity;
    player->identity = identity_of(player->key, NULL, 0);
    memcpy(player->public_key, public_key, PUBLIC_KEY_BYTES);
}
