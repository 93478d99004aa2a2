#include "server/auth/handshake.h"

#include <sodium.h>

#include "common/base/random.h"
#include "common/base/text.h"

enum {
    PLAIN_NUMBERS_FOR_A_NAME = 300,
    ROOM_FOR_A_NUMBER = 8
};

static bool check_name(Client *client, const char *name) {
    int limit = client->context->options.limits.name_characters;
    g_autofree char *key = text_name_key(name);
    if (!text_is_plain(name))
        connection_close(client->connection, REFUSAL(BAD_NAME),
                         "A name must be UTF-8 text with no control characters.");
    else if (!*key)
        connection_close(client->connection, REFUSAL(BAD_NAME), "A name cannot be empty.");
    else if (g_utf8_strlen(name, -1) > limit)
        connection_close(client->connection, REFUSAL(BAD_NAME), "A name has at most %d characters.",
                         limit);
    return connection_is_open(client->connection);
}

// A store that cannot be read closes the connection, lest a guest get a registered name.
static bool find_account(const Handshake *handshake, Client *client, const char *name,
                         StoredAccount *account) {
    g_autoptr(GError) error = NULL;
    bool found = players_find_account(handshake->players, name, account, &error);
    if (error)
        connection_close(client->connection, REFUSAL(UNKNOWN), "%s", error->message);
    return found;
}

void handshake_hello(const Handshake *handshake, Client *client,
                     const Parlor__ClientMessage *message) {
    const Parlor__Hello *hello = message->hello;
    const ServerContext *context = client->context;
    if (hello->protocol != PROTOCOL_VERSION) {
        connection_close(client->connection, REFUSAL(BAD_PROTOCOL),
                         "This server speaks protocol %d, and the client speaks %u.",
                         PROTOCOL_VERSION, hello->protocol);
        return;
    }
    client->wanted_name = g_strstrip(g_strdup(hello->name));
    if (!check_name(client, client->wanted_name))
        return;
    client->bot = hello->bot;
    client->any_name = hello->any_name;
    client->any_settings = hello->any_settings;
    if (hello->bot && *hello->orders_from)
        client->orders_from = text_name_key(hello->orders_from);
    randombytes_buf(client->nonce, NONCE_BYTES);
    client->state = CLIENT_GREETED;
    connection_mark_greeted(client->connection);

    Parlor__Greeting greeting = PARLOR__GREETING__INIT;
    greeting.protocol = PROTOCOL_VERSION;
    greeting.release = PARLOR_VERSION;
    greeting.server_name = (char *)context->options.name;
    greeting.server_id = (ProtobufCBinaryData){SERVER_ID_BYTES, (uint8_t *)handshake->server_id};
    greeting.nonce = (ProtobufCBinaryData){NONCE_BYTES, client->nonce};
    greeting.locked = context->options.room_key != NULL;
    greeting.registered = !hello->any_name &&
                          find_account(handshake, client, client->wanted_name, &(StoredAccount){0});
    connection_answer(client->connection, &greeting.base);
}

static bool is_signed(const Handshake *handshake, const Client *client, const uint8_t *public_key,
                      const char *purpose, const char *name, const ProtobufCBinaryData *signature) {
    Claim claim = {purpose, handshake->server_id, name, client->nonce,
                   connection_certificate(client->connection)};
    return proof_verify(public_key, &claim, signature->data, signature->len);
}

static Identity guest_identity(const char *name, const ProtobufCBinaryData *token) {
    g_autofree char *key = text_name_key(name);
    return identity_of(key, token->data, token->len);
}

static bool is_owner(const Handshake *handshake, const char *name,
                     const ProtobufCBinaryData *token) {
    const Player *player = players_find(handshake->players, name);
    Identity identity = player ? guest_identity(name, token) : (Identity){0};
    return player && identity_equal(&identity, player->registered ? &player->guest_identity
                                                                  : &player->identity);
}

static bool check_secret(const Handshake *handshake, Client *client, const Parlor__Login *login,
                         bool is_right, RefusalCode code, const char *refusal) {
    // One who is in already, or holds seats, is not slowed by a neighbour's wrong guesses.
    if (!client_may_guess(client) && !is_owner(handshake, client->wanted_name, &login->token)) {
        connection_close(client->connection, REFUSAL(TOO_FAST),
                         "Too many wrong guesses have come from your address. Wait a little.");
    } else if (!is_right) {
        client_count_wrong_guess(client);
        connection_close(client->connection, code, "%s", refusal);
    }
    return connection_is_open(client->connection);
}

static bool check_admission(const Handshake *handshake, Client *client,
                            const Parlor__Login *login) {
    const ServerContext *context = client->context;
    if (context->options.invite) {
        Seed given = seed_from_text(login->invite),
             wanted = seed_from_text(context->options.invite);
        if (sodium_memcmp(given.bytes, wanted.bytes, SEED_BYTES) != 0) {
            connection_close(client->connection, REFUSAL(DENIED),
                             "This server is private: it admits only those that it invited.");
            return false;
        }
    }
    return !context->options.room_key ||
           check_secret(handshake, client, login,
                        is_signed(handshake, client, context->options.room_key, PROOF_ROOM,
                                  client->wanted_name, &login->room_signature),
                        REFUSAL(DENIED), "The room's password is wrong.");
}

static Player *admit_account(const Handshake *handshake, Client *client, const Parlor__Login *login,
                             const StoredAccount *account) {
    const char *name = client->wanted_name;
    g_autofree char *refusal =
        g_strdup_printf("The name '%s' is registered here, and the password is wrong.", name);
    if (!check_secret(handshake, client, login,
                      is_signed(handshake, client, account->public_key, PROOF_LOGIN, name,
                                &login->account_signature),
                      REFUSAL(NAME_TAKEN), refusal))
        return NULL;
    Identity identity = guest_identity(name, &login->token);
    Player *player = players_hold(handshake->players, account->name, &identity);
    player_set_account(player, account);
    return player;
}

static Player *try_guest_name(const Handshake *handshake, Client *client, const char *name,
                              const ProtobufCBinaryData *token) {
    Identity identity = guest_identity(name, token);
    Player *owner = players_find(handshake->players, name);
    // On the user's own server, old seats must not lock out a user who has lost the token.
    if (owner && client->context->options.trusting && !client->any_name)
        player_reclaim(owner, &identity);
    bool is_free = (!owner || identity_equal(&owner->identity, &identity)) &&
                   !find_account(handshake, client, name, &(StoredAccount){0});
    return is_free && connection_is_open(client->connection)
               ? players_hold(handshake->players, name, &identity)
               : NULL;
}

// The numbered name that this token was given before, though a lower number may be free by now.
static Player *find_numbered_name(const Handshake *handshake, Client *client, const char *stem,
                                  const ProtobufCBinaryData *token) {
    for (int number = 2; number < PLAIN_NUMBERS_FOR_A_NAME; number++) {
        g_autofree char *name = g_strdup_printf("%s %d", stem, number);
        if (is_owner(handshake, name, token))
            return try_guest_name(handshake, client, name, token);
    }
    return NULL;
}

static Player *admit_guest(const Handshake *handshake, Client *client, const Parlor__Login *login) {
    const char *wanted = client->wanted_name;
    glong kept = MIN(g_utf8_strlen(wanted, -1), MAX_NAME_CHARACTERS - ROOM_FOR_A_NUMBER);
    g_autofree char *stem = g_utf8_substring(wanted, 0, kept);
    bool may_have_number =
        client->any_name && login->resume && !is_owner(handshake, wanted, &login->token);
    Player *player =
        may_have_number ? find_numbered_name(handshake, client, stem, &login->token) : NULL;
    player = player ? player : try_guest_name(handshake, client, wanted, &login->token);
    for (int tries = 2; !player && client->any_name && connection_is_open(client->connection);
         tries++) {
        int number = tries < PLAIN_NUMBERS_FOR_A_NAME ? tries : g_random_int_range(0, 10000000);
        g_autofree char *name = g_strdup_printf("%s %d", stem, number);
        player = try_guest_name(handshake, client, name, &login->token);
    }
    if (!player)
        connection_close(client->connection, REFUSAL(NAME_TAKEN),
                         "The name '%s' is in use on this server. Choose another.", wanted);
    return player;
}

static void welcome(Client *client, Player *player) {
    const char *objection =
        guest_list_objection(clients_guest_list(client->clients), player, client->bot);
    if (objection) {
        connection_close(client->connection, REFUSAL(SHUT_OUT), "%s", objection);
        player_release(player);
        return;
    }
    client_log_in(client, player);
    server_log_line(client->context->log, "%s logged in from %s%s", player->name,
                    connection_quota(client->connection)->address, client->bot ? " as a bot" : "");
    Parlor__Welcome message = PARLOR__WELCOME__INIT;
    message.name = player->name;
    message.registered = player->registered;
    connection_answer(client->connection, &message.base);
}

void handshake_login(const Handshake *handshake, Client *client,
                     const Parlor__ClientMessage *message) {
    Parlor__Login login = *message->login;
    Seed unknown_token = seed_draw();
    if (login.token.len == 0)
        login.token = (ProtobufCBinaryData){SEED_BYTES, unknown_token.bytes};
    if (login.token.len < MIN_TOKEN_BYTES || login.token.len > MAX_TOKEN_BYTES) {
        connection_close(client->connection, REFUSAL(BAD_REQUEST), "A token has %d to %d bytes.",
                         MIN_TOKEN_BYTES, MAX_TOKEN_BYTES);
        return;
    }
    if (!check_admission(handshake, client, &login))
        return;
    StoredAccount account;
    bool has_account =
        !client->any_name && find_account(handshake, client, client->wanted_name, &account);
    Player *player = has_account ? admit_account(handshake, client, &login, &account)
                                 : admit_guest(handshake, client, &login);
    client->wants_short_views = login.short_views;
    if (player)
        welcome(client, player);
}

void handshake_enrol(const Handshake *handshake, Client *client,
                     const Parlor__ClientMessage *message) {
    const Parlor__Enrol *enrol = message->enrol;
    Player *player = client->player;
    if (player->registered) {
        connection_refuse(client->connection, REFUSAL(NAME_TAKEN), NULL,
                          "The name '%s' is registered already.", player->name);
    } else if (enrol->public_key.len != PUBLIC_KEY_BYTES ||
               !is_signed(handshake, client, enrol->public_key.data, PROOF_ENROL, player->name,
                          &enrol->signature)) {
        connection_refuse(client->connection, REFUSAL(BAD_REQUEST), NULL,
                          "The signature does not fit the key.");
    } else {
        player_register(player, enrol->public_key.data);
        client->context->last_made++;
        connection_hold_output(client->connection);
        server_log_line(client->context->log, "%s registered", player->name);
        connection_answer(client->connection, &((Parlor__Enrolled)PARLOR__ENROLLED__INIT).base);
    }
}
