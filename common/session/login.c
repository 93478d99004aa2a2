#include "common/session/login.h"

#include <sodium.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/session/keyring.h"
#include "common/tls/fingerprint.h"

typedef enum {
    KEY_NONE,
    KEY_GIVEN,   // by the caller or the environment
    KEY_DERIVED, // from a password, and not saved yet
    KEY_SAVED,
} KeySource;

typedef struct {
    char *password;
    ProofKey key;
    KeySource source;
} Credential;

struct Login {
    char *name;
    char *orders_from;
    char *invite;
    bool bot, any_name, temporary;
    Seed secret;
    Seed token;
    Credential credentials[LINK_ACCOUNT_PASSWORD + 1];
    uint8_t server_id[SERVER_ID_BYTES];
    uint8_t nonce[NONCE_BYTES];
    uint8_t certificate[FINGERPRINT_BYTES];
    bool is_encrypted, has_inherited_secret;
    AskPassword ask;
    void *context;
};

static void take_room_key(Credential *room, const LinkOptions *options) {
    const char *inherited = g_getenv("PARLOR_ROOM_KEY");
    if (options->room_key) {
        room->key = *options->room_key;
        room->source = KEY_GIVEN;
    } else if (!options->room_password && inherited &&
               sodium_hex2bin(room->key.bytes, sizeof room->key.bytes, inherited, strlen(inherited),
                              NULL, NULL, NULL) == 0) {
        room->source = KEY_GIVEN;
    }
}

Login *login_new(const LinkOptions *options, AskPassword ask, void *context, GError **error) {
    const char *inherited = options->secret ? NULL : g_getenv("PARLOR_GUEST_SECRET");
    Seed secret = options->secret ? *options->secret
                  : inherited     ? seed_from_text(inherited)
                                  : seed_draw();
    if (!options->temporary && !keyring_guest_secret(&secret, error))
        return NULL;
    Login *login = g_new(Login, 1);
    *login = (Login){
        .name = g_strdup(options->name),
        .orders_from = g_strdup(options->orders_from),
        .invite = g_strdup(options->invite ? options->invite : g_getenv("PARLOR_INVITE")),
        .bot = options->bot,
        .any_name = options->any_name,
        .temporary = options->temporary,
        .secret = secret,
        .has_inherited_secret = inherited && options->temporary,
        .credentials[LINK_ROOM_PASSWORD].password = g_strdup(options->room_password),
        .credentials[LINK_ACCOUNT_PASSWORD].password = g_strdup(options->account_password),
        .ask = ask,
        .context = context,
    };
    take_room_key(&login->credentials[LINK_ROOM_PASSWORD], options);
    return login;
}

void login_free(Login *login) {
    g_free(login->name);
    g_free(login->orders_from);
    g_free(login->invite);
    g_free(login->credentials[LINK_ROOM_PASSWORD].password);
    g_free(login->credentials[LINK_ACCOUNT_PASSWORD].password);
    g_free(login);
}

Parlor__Hello *login_hello(const Login *login, Scratch *scratch) {
    Parlor__Hello *hello = SCRATCH_ARRAY(scratch, Parlor__Hello, 1);
    parlor__hello__init(hello);
    hello->protocol = PROTOCOL_VERSION;
    hello->name = login->name;
    hello->bot = login->bot;
    hello->any_name = login->any_name;
    hello->any_settings = true;
    hello->orders_from = login->orders_from;
    return hello;
}

static const char *salt_name(const Login *login, LinkPassword which) {
    return which == LINK_ROOM_PASSWORD ? "" : login->name;
}

static bool find_key(Login *login, LinkPassword which) {
    Credential *credential = &login->credentials[which];
    const char *name = salt_name(login, which);
    if (credential->source != KEY_NONE)
        return true;
    if (!credential->password && !login->temporary &&
        keyring_load(login->server_id, name, &credential->key)) {
        credential->source = KEY_SAVED;
        return true;
    }
    if (!credential->password && login->ask)
        credential->password = login->ask(login->context, which);
    if (!credential->password)
        return false;
    credential->key = proof_derive_key(credential->password, login->server_id, name);
    credential->source = KEY_DERIVED;
    return true;
}

static ProtobufCBinaryData sign(const Login *login, LinkPassword which, const char *purpose,
                                Scratch *scratch) {
    ProtobufCBinaryData signature = {SIGNATURE_BYTES, scratch_take(scratch, SIGNATURE_BYTES)};
    Claim claim = {purpose, login->server_id, login->name, login->nonce,
                   login->is_encrypted ? login->certificate : NULL};
    proof_sign(&login->credentials[which].key, &claim, signature.data);
    return signature;
}

static void meet_server(Login *login, const Parlor__Greeting *greeting) {
    // Keys are salted by the server's id, which a server with no store draws anew at each start.
    if (memcmp(login->server_id, greeting->server_id.data, SERVER_ID_BYTES) != 0)
        for (size_t i = 0; i < G_N_ELEMENTS(login->credentials); i++)
            if (login->credentials[i].source != KEY_GIVEN)
                login->credentials[i].source = KEY_NONE;
    memcpy(login->server_id, greeting->server_id.data, SERVER_ID_BYTES);
    memcpy(login->nonce, greeting->nonce.data, NONCE_BYTES);
}

// Any server can name another's id. One that does so under another key gets another token.
static Seed token_for(const Login *login, const ServerTrust *trust) {
    g_autofree char *id = g_base64_encode(login->server_id, SERVER_ID_BYTES);
    bool is_its_own = !login->is_encrypted || login->temporary || server_trust_claim_id(trust, id);
    g_autofree char *label = g_strconcat(id, is_its_own ? "" : server_trust_key(trust), NULL);
    return seed_derive(&login->secret, label, 0);
}

static bool check_greeting(Login *login, const Parlor__Greeting *greeting, GError **error) {
    if (greeting->server_id.len != SERVER_ID_BYTES || greeting->nonce.len != NONCE_BYTES)
        return error_failure(error, "The server's greeting is malformed.");
    meet_server(login, greeting);
    if (greeting->locked && !find_key(login, LINK_ROOM_PASSWORD))
        return error_failure(error, "This server needs the room's password (--password-file).");
    if (greeting->registered && !find_key(login, LINK_ACCOUNT_PASSWORD))
        return error_failure(error,
                             "The name '%s' is registered here. Give its password "
                             "(--account-file), or choose another name.",
                             login->name);
    return true;
}

Parlor__Login *login_answer(Login *login, const Parlor__Greeting *greeting,
                            const uint8_t *certificate, const ServerTrust *trust, Scratch *scratch,
                            GError **error) {
    if (!check_greeting(login, greeting, error))
        return NULL;
    login->is_encrypted = certificate;
    if (certificate)
        memcpy(login->certificate, certificate, FINGERPRINT_BYTES);
    login->token = token_for(login, trust);
    Parlor__Login *answer = SCRATCH_ARRAY(scratch, Parlor__Login, 1);
    parlor__login__init(answer);
    answer->token = (ProtobufCBinaryData){SEED_BYTES, login->token.bytes};
    answer->invite = login->invite;
    answer->resume = login->has_inherited_secret;
    if (greeting->locked)
        answer->room_signature = sign(login, LINK_ROOM_PASSWORD, PROOF_ROOM, scratch);
    if (greeting->registered)
        answer->account_signature = sign(login, LINK_ACCOUNT_PASSWORD, PROOF_LOGIN, scratch);
    return answer;
}

Parlor__Enrol *login_enrol(Login *login, const char *password, Scratch *scratch) {
    Credential *account = &login->credentials[LINK_ACCOUNT_PASSWORD];
    account->key = proof_derive_key(password, login->server_id, login->name);
    account->source = KEY_DERIVED;
    Parlor__Enrol *enrol = SCRATCH_ARRAY(scratch, Parlor__Enrol, 1);
    parlor__enrol__init(enrol);
    enrol->public_key =
        (ProtobufCBinaryData){PUBLIC_KEY_BYTES, scratch_take(scratch, PUBLIC_KEY_BYTES)};
    proof_public_key(&account->key, enrol->public_key.data);
    enrol->signature = sign(login, LINK_ACCOUNT_PASSWORD, PROOF_ENROL, scratch);
    return enrol;
}

void login_accepted(Login *login, const char *name) {
    char *given = text_plain(name, MAX_NAME_CHARACTERS);
    g_free(login->name);
    login->name = given;
    for (LinkPassword which = 0; which <= LINK_ACCOUNT_PASSWORD && !login->temporary; which++) {
        Credential *credential = &login->credentials[which];
        if (credential->source != KEY_DERIVED)
            continue;
        keyring_save(login->server_id, salt_name(login, which), &credential->key);
        credential->source = KEY_SAVED;
    }
}

bool login_denied(Login *login, LinkPassword which) {
    Credential *credential = &login->credentials[which];
    if (credential->source != KEY_SAVED)
        return false;
    keyring_forget(login->server_id, salt_name(login, which));
    credential->source = KEY_NONE;
    return true;
}

bool login_has_key(const Login *login, LinkPassword which) {
    return login->credentials[which].source != KEY_NONE;
}

const char *login_name(const Login *login) {
    return login->name;
}

const uint8_t *login_server_id(const Login *login) {
    return login->server_id;
}

bool login_is_invited(const Login *login) {
    return login->invite;
}

GStrv login_child_environment(const Login *login) {
    GStrv environment = g_environ_unsetenv(g_get_environ(), "PARLOR_GUEST_SECRET");
    if (login->invite)
        environment = g_environ_setenv(environment, "PARLOR_INVITE", login->invite, true);
    const Credential *room = &login->credentials[LINK_ROOM_PASSWORD];
    if (room->source != KEY_NONE) {
        char digits[2 * sizeof room->key.bytes + 1];
        sodium_bin2hex(digits, sizeof digits, room->key.bytes, sizeof room->key.bytes);
        environment = g_environ_setenv(environment, "PARLOR_ROOM_KEY", digits, true);
    }
    return environment;
}
