#include "server/app/account_admin.h"

#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "server/lobby/seating.h"
#include "server/match/rating_rules.h"

static bool flush(const HostTargets *targets, GError **error) {
    return committer_flush(targets->committer) ||
           error_failure(error, "The store cannot be written; its disk may be full.");
}

// The flush puts a new account, and its latest results, where the change will find them.
static bool find_account(const HostTargets *targets, const char *name, StoredAccount *account,
                         GError **error) {
    if (!flush(targets, error))
        return false;
    g_autofree char *shown = text_plain(name, MAX_NAME_CHARACTERS);
    return accounts_find(match_index_store(targets->matches), name, account, error) ||
           (!*error && error_failure(error, "There is no account called '%s'.", shown));
}

static void disconnect(const HostTargets *targets, const Player *player, const char *why) {
    for (GList *each = clients_all(targets->clients)->head; each; each = each->next) {
        const Client *client = each->data;
        if (client->player == player)
            connection_close(client->connection, REFUSAL(NAME_TAKEN), "%s", why);
    }
}

bool account_admin_reset(const HostTargets *targets, const char *name,
                         const uint8_t public_key[PUBLIC_KEY_BYTES], GError **error) {
    StoredAccount account;
    if (!find_account(targets, name, &account, error))
        return false;
    memcpy(account.public_key, public_key, PUBLIC_KEY_BYTES);
    if (!accounts_set_key(match_index_store(targets->matches), &account, error))
        return false;
    server_log_line(match_index_context(targets->matches)->log, "the host reset the password of %s",
                    account.name);
    Player *player = players_find(targets->players, name);
    if (player) {
        player_set_account(player, &account);
        disconnect(targets, player, "The host has reset your password.");
    }
    return flush(targets, error);
}

static void evict(const HostTargets *targets, Player *player) {
    player_hold(player);
    disconnect(targets, player, "The host has removed your account.");
    player_give_up_name(player);
    seating_evict(targets->matches, player, UNRATED(ACCOUNT_REMOVED),
                  "The host removed its account.");
    player_release(player);
}

// Its matches end first: a crash in between then leaves no seat without an account.
bool account_admin_remove(const HostTargets *targets, const char *name, GError **error) {
    Store *store = match_index_store(targets->matches);
    StoredAccount account;
    if (!find_account(targets, name, &account, error))
        return false;
    Player *player = players_find(targets->players, name);
    if (player)
        evict(targets, player);
    if (!flush(targets, error))
        return false;
    bool written = store_begin(store, error) && accounts_remove(store, &account, error);
    if (!store_end(store, written, error))
        return false;
    server_log_line(match_index_context(targets->matches)->log,
                    "the host removed the account of %s", account.name);
    return flush(targets, error);
}
