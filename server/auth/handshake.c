#include "server/auth/handshake.h"

#include <sodium.h>
#include <string.h>

#include "common/base/random.h"
#include "common/base/text.h"
#include "server/lobby/seating.h"
#include "server/store/accounts.h"

enum {
    PLAIN_NUMBERS_FOR_A_NAME = 300,
    ROOM_FOR_A_NUMBER = 8
};

static bool check_name(Connection *connection, const char *name) {
    int limit = connection->server->options.limits.name_characters;
    g_autofree char *key = text_name_key(name);
    if (!text_is_plain(name))
        connection_close(connection, REFUSAL(BAD_NAME),
                         "A name must be UTF-8 text with no control characters.");
    else if (!*key)
        connection_close(connection, REFUSAL(BAD_NAME), "A name cannot be empty.");
    else if (g_utf8_strlen(name, -1) > limit)
        connection_close(connection, REFUSAL(BAD_NAME), "A name has at most %d characters.", limit);
    return connection->state == CONNECTION_NEW;
}

// A new account is in memory before it is in the store. A store that cannot be read closes the
// connection, lest a guest get a registered name.
static bool find_account(Connection *connection, const char *name, Account *account) {
    const Player *player = player_find(connection->server, name);
    if (player && player->registered) {
        g_strlcpy(account->name, player->name, sizeof account->name);
        memcpy(account->public_key, player->public_key, PUBLIC_KEY_BYTES);
        return true;
    }
    g_autoptr(GError) error = NULL;
    bool found = accounts_find(connection->server->store, name, account, &error);
    if (error)
        connection_close(connection, REFUSAL(UNKNOWN), "%s", error->message);
    return found;
}

void handshake_hello(Connection *connection, const Parlor__ClientMessage *message) {
    const Parlor__Hello *hello = message->hello;
    const Server *server = connection->server;
    if (hello->protocol != PROTOCOL_VERSION) {
        connection_close(connection, REFUSAL(BAD_PROTOCOL),
                         "This server speaks protocol %d, and the client speaks %u.",
                         PROTOCOL_VERSION, hello->protocol);
        return;
    }
    connection->wanted_name = g_strstrip(g_strdup(hello->name));
    if (!check_name(connection, connection->wanted_name))
        return;
    connection->bot = hello->bot;
    connection->any_name = hello->any_name;
    if (hello->bot && *hello->orders_from)
        connection->orders_from = text_name_key(hello->orders_from);
    randombytes_buf(connection->nonce, NONCE_BYTES);
    connection->state = CONNECTION_GREETED;

    Parlor__Greeting greeting = PARLOR__GREETING__INIT;
    greeting.protocol = PROTOCOL_VERSION;
    greeting.release = PARLOR_VERSION;
    greeting.server_name = (char *)server->options.name;
    greeting.server_id =
        (ProtobufCBinaryData){SERVER_ID_BYTES, (uint8_t *)store_server_id(server->store)};
    greeting.nonce = (ProtobufCBinaryData){NONCE_BYTES, connection->nonce};
    greeting.locked = server->options.room_password != NULL;
    greeting.registered =
        !hello->any_name && find_account(connection, connection->wanted_name, &(Account){0});
    connection_answer(connection, &greeting.base);
}

static bool is_signed(const Connection *connection, const uint8_t *public_key, const char *purpose,
                      const char *name, const ProtobufCBinaryData *signature) {
    Claim claim = {purpose, store_server_id(connection->server->store), name, connection->nonce};
    return proof_verify(public_key, &claim, signature->data, signature->len);
}

static Identity guest_identity(const char *name, const ProtobufCBinaryData *token) {
    g_autofree char *key = text_name_key(name);
    return identity_of(key, token->data, token->len);
}

// One who is in already, or holds seats, is not slowed by a neighbour's wrong guesses.
static bool is_returning(const Connection *connection, const Parlor__Login *login) {
    const Player *player = player_find(connection->server, connection->wanted_name);
    Identity identity = guest_identity(connection->wanted_name, &login->token);
    return player && identity_equal(&identity, player->registered ? &player->guest_identity
                                                                  : &player->identity);
}

static bool check_secret(Connection *connection, const Parlor__Login *login, bool is_right,
                         RefusalCode code, const char *refusal) {
    if (!connection_may_guess(connection) && !is_returning(connection, login)) {
        connection_close(connection, REFUSAL(TOO_FAST),
                         "Too many wrong guesses have come from your address. Wait a little.");
    } else if (!is_right) {
        connection_count_wrong_guess(connection);
        connection_close(connection, code, "%s", refusal);
    }
    return connection->state == CONNECTION_GREETED;
}

static bool check_admission(Connection *connection, const Parlor__Login *login) {
    const Server *server = connection->server;
    if (server->options.invite) {
        Seed given = seed_from_text(login->invite), wanted = seed_from_text(server->options.invite);
        if (sodium_memcmp(given.bytes, wanted.bytes, SEED_BYTES) != 0) {
            connection_close(connection, REFUSAL(DENIED),
                             "This server is private: it admits only those that it invited.");
            return false;
        }
    }
    return !server->options.room_password ||
           check_secret(connection, login,
                        is_signed(connection, server->room_public_key, PROOF_ROOM,
                                  connection->wanted_name, &login->room_signature),
                        REFUSAL(DENIED), "The room's password is wrong.");
}

static Player *admit_account(Connection *connection, const Parlor__Login *login,
                             const Account *account) {
    const char *name = connection->wanted_name;
    g_autofree char *refusal =
        g_strdup_printf("The name '%s' is registered here, and the password is wrong.", name);
    if (!check_secret(connection, login,
                      is_signed(connection, account->public_key, PROOF_LOGIN, name,
                                &login->account_signature),
                      REFUSAL(NAME_TAKEN), refusal))
        return NULL;
    Identity identity = guest_identity(name, &login->token);
    Player *player = player_hold(connection->server, account->name, &identity);
    player_set_account(player, account->public_key);
    return player;
}

static Player *try_guest_name(Connection *connection, const char *name,
                              const ProtobufCBinaryData *token) {
    Server *server = connection->server;
    Identity identity = guest_identity(name, token);
    Player *owner = player_find(server, name);
    // On the user's own server, old seats must not lock out a user who has lost the token.
    if (owner && server->options.trusting && !connection->any_name && owner->connections == 0 &&
        !owner->registered)
        owner->identity = identity;
    bool is_free = (!owner || identity_equal(&owner->identity, &identity)) &&
                   !find_account(connection, name, &(Account){0});
    return is_free && connection->state == CONNECTION_GREETED ? player_hold(server, name, &identity)
                                                              : NULL;
}

static Player *admit_guest(Connection *connection, const Parlor__Login *login) {
    const char *wanted = connection->wanted_name;
    Player *player = try_guest_name(connection, wanted, &login->token);
    glong kept = MIN(g_utf8_strlen(wanted, -1), MAX_NAME_CHARACTERS - ROOM_FOR_A_NUMBER);
    g_autofree char *stem = g_utf8_substring(wanted, 0, kept);
    for (int tries = 2; !player && connection->any_name && connection->state == CONNECTION_GREETED;
         tries++) {
        int number = tries < PLAIN_NUMBERS_FOR_A_NAME ? tries : g_random_int_range(0, 10000000);
        g_autofree char *name = g_strdup_printf("%s %d", stem, number);
        player = try_guest_name(connection, name, &login->token);
    }
    if (!player)
        connection_close(connection, REFUSAL(NAME_TAKEN),
                         "The name '%s' is in use on this server. Choose another.", wanted);
    return player;
}

static void welcome(Connection *connection, Player *player) {
    Server *server = connection->server;
    connection->player = player;
    connection->state = CONNECTION_READY;
    connection->heard_at_ms = server->now_ms;
    g_clear_pointer(&connection->wanted_name, g_free);
    if (player->connections++ == 0)
        server->players_online++;
    if (connection->orders_from)
        player->order_taker = connection;
    log_line(server->log, "%s logged in from %s%s", player->name, connection->peer->address,
             connection->bot ? " as a bot" : "");
    Parlor__Welcome message = PARLOR__WELCOME__INIT;
    message.name = player->name;
    message.registered = player->registered;
    connection_answer(connection, &message.base);
}

void handshake_login(Connection *connection, const Parlor__ClientMessage *message) {
    Parlor__Login login = *message->login;
    Seed unknown_token = seed_draw();
    if (login.token.len == 0)
        login.token = (ProtobufCBinaryData){SEED_BYTES, unknown_token.bytes};
    if (login.token.len < MIN_TOKEN_BYTES || login.token.len > MAX_TOKEN_BYTES) {
        connection_close(connection, REFUSAL(BAD_REQUEST), "A token has %d to %d bytes.",
                         MIN_TOKEN_BYTES, MAX_TOKEN_BYTES);
        return;
    }
    if (!check_admission(connection, &login))
        return;
    Account account;
    bool has_account =
        !connection->any_name && find_account(connection, connection->wanted_name, &account);
    Player *player =
        has_account ? admit_account(connection, &login, &account) : admit_guest(connection, &login);
    if (!player)
        return;
    welcome(connection, player);
    if (login.resume)
        seating_resume_all(connection);
}

void handshake_enrol(Connection *connection, const Parlor__ClientMessage *message) {
    const Parlor__Enrol *enrol = message->enrol;
    Player *player = connection->player;
    if (player->registered) {
        connection_refuse(connection, REFUSAL(NAME_TAKEN), NULL,
                          "The name '%s' is registered already.", player->name);
    } else if (enrol->public_key.len != PUBLIC_KEY_BYTES ||
               !is_signed(connection, enrol->public_key.data, PROOF_ENROL, player->name,
                          &enrol->signature)) {
        connection_refuse(connection, REFUSAL(BAD_REQUEST), NULL,
                          "The signature does not fit the key.");
    } else {
        player_set_account(player, enrol->public_key.data);
        player->references++;
        g_ptr_array_add(connection->server->enrolled, player);
        log_line(connection->server->log, "%s registered", player->name);
        connection_answer(connection, &((Parlor__Enrolled)PARLOR__ENROLLED__INIT).base);
    }
}
