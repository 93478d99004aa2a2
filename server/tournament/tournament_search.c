#include "server/tournament/tournament_search.h"

#include <time.h>

#include "common/base/text.h"
#include "server/lobby/match_search.h"
#include "server/store/tournaments/tournament_rows.h"
#include "server/tournament/tournament_messages.h"

static bool has_part_in(const Tournament *tournament, const Client *client) {
    return client->player == tournament->organiser ||
           tournament_find_entrant(tournament, client->player);
}

static bool is_known_to(const Tournament *tournament, const Client *client) {
    return !tournament->plan->unlisted || has_part_in(tournament, client) ||
           tournament_is_followed_by(tournament, client);
}

static void note_age(Parlor__Tournament *finished) {
    finished->seconds_since_end = (uint32_t)MAX(time(NULL) - (time_t)finished->ended, 0);
}

static void answer_finished(Client *client, Parlor__Tournament *finished) {
    note_age(finished);
    for (size_t place = 0; place < finished->n_standings; place++)
        if (g_str_equal(finished->standings[place]->name, client->player->name))
            finished->you = (int)finished->standings[place]->entrant;
    connection_answer(client->connection, &finished->base);
}

Tournament *tournament_search(TournamentIndex *tournaments, Client *client,
                              const char *typed_code) {
    char code[CODE_LENGTH + 2];
    match_search_tidy_code(typed_code, code);
    g_autoptr(GError) error = NULL;
    Tournament *tournament = tournament_index_find(tournaments, code);
    Parlor__Tournament *finished =
        !tournament ? tournament_rows_read_finished(match_index_store(tournaments->matches), code,
                                                    client->context->scratch, &error)
        : tournament_is_over(tournament) ? tournament_messages_describe(tournament)
                                         : NULL;
    bool is_guess = tournament ? !is_known_to(tournament, client) : !finished || finished->unlisted;
    g_autofree char *shown = text_plain(*code ? code : typed_code, MAX_NAME_CHARACTERS);
    if (is_guess && !client_may_guess(client)) {
        connection_refuse(client->connection, REFUSAL(TOO_FAST), shown,
                          "Too many wrong codes have been tried. Wait a little.");
    } else if (finished) {
        answer_finished(client, finished);
    } else if (tournament) {
        return tournament;
    } else if (error) {
        connection_refuse(client->connection, REFUSAL(UNKNOWN), shown, "%s", error->message);
    } else {
        client_count_wrong_guess(client);
        connection_refuse(client->connection, REFUSAL(NO_SUCH_MATCH), shown,
                          "There is no tournament with the code '%s'.", shown);
    }
    return NULL;
}

bool tournament_search_redirect(TournamentIndex *tournaments, Client *client,
                                const char *typed_code) {
    char code[CODE_LENGTH + 2];
    match_search_tidy_code(typed_code, code);
    if (!*code || match_index_find(tournaments->matches, code))
        return false;
    const Tournament *tournament = tournament_index_find(tournaments, code);
    if (!tournament && !tournament_rows_have(match_index_store(tournaments->matches), code))
        return false;
    if (!(tournament && is_known_to(tournament, client)) && !client_may_guess(client))
        return false;
    connection_refuse(client->connection, REFUSAL(IS_TOURNAMENT), code,
                      "%s is a tournament. Entering one needs a release of Parlor after 1.0.0.",
                      code);
    return true;
}

static void list_unfinished(TournamentIndex *tournaments, const Client *client,
                            Parlor__Tournaments *list) {
    for (guint index = tournaments->all->len; index > 0 && list->n_tournaments < LISTED_TOURNAMENTS;
         index--) {
        Tournament *tournament = tournaments->all->pdata[index - 1];
        if (!is_known_to(tournament, client))
            continue;
        const TournamentEntrant *own = tournament_find_entrant(tournament, client->player);
        Parlor__Tournament *summary = list->tournaments[list->n_tournaments++] =
            tournament_messages_summary(tournament);
        summary->you = own ? own->number : -1;
        summary->may_start = tournament_may_start(tournament, client);
    }
}

static void list_past(Store *store, const Client *client, const char *typed_name,
                      Parlor__Tournaments *list, GError **error) {
    g_autofree char *name = text_plain(typed_name, MAX_NAME_CHARACTERS);
    g_autofree char *key = text_name_key(name);
    bool is_own = !*key || g_str_equal(key, client->player->key);
    StoredAccount account = {.identity = client->player->identity};
    if (is_own || accounts_find(store, name, &account, error))
        tournament_rows_list_of_player(store, &account.identity, is_own, client->context->scratch,
                                       list, error);
}

void tournament_search_list(TournamentIndex *tournaments, Client *client,
                            const Parlor__ClientMessage *message) {
    const Parlor__GetTournaments *request = message->get_tournaments;
    Store *store = match_index_store(tournaments->matches);
    Scratch *scratch = client->context->scratch;
    Parlor__Tournament *listed[LISTED_TOURNAMENTS];
    Parlor__Tournaments list = PARLOR__TOURNAMENTS__INIT;
    list.tournaments = listed;
    g_autoptr(GError) error = NULL;
    if (request->past) {
        list_past(store, client, request->name, &list, &error);
    } else {
        list_unfinished(tournaments, client, &list);
        tournament_rows_list_since(store, time(NULL) - RECENT_TOURNAMENT_SECONDS, scratch, &list,
                                   &error);
    }
    for (size_t index = 0; index < list.n_tournaments; index++)
        if (listed[index]->ended)
            note_age(listed[index]);
    if (error)
        connection_refuse(client->connection, REFUSAL(UNKNOWN), NULL, "%s", error->message);
    else
        connection_answer(client->connection, &list.base);
}
