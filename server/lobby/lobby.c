#include "server/lobby/lobby.h"

#include "common/rules/registry.h"
#include "server/match/match_messages.h"

struct Lobby {
    MatchIndex *matches;
    const Clients *clients;
    struct event *timer; // gathers many changes into one message
};

static void tell_followers(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                           void *data) {
    const Lobby *lobby = data;
    for (GList *each = clients_all(lobby->clients)->head; each; each = each->next) {
        Client *client = each->data;
        if (client->follows_lobby)
            connection_send(client->connection,
                            &((Parlor__LobbyChanged)PARLOR__LOBBY_CHANGED__INIT).base);
        client->follows_lobby = false;
    }
}

Lobby *lobby_new(MatchIndex *matches, const Clients *clients) {
    Lobby *lobby = g_new(Lobby, 1);
    struct event_base *loop = match_index_context(matches)->loop;
    *lobby = (Lobby){matches, clients, evtimer_new(loop, tell_followers, lobby)};
    return lobby;
}

void lobby_free(Lobby *lobby) {
    event_free(lobby->timer);
    g_free(lobby);
}

void lobby_notice_changes(Lobby *lobby) {
    if (match_index_take_listing_change(lobby->matches) && !evtimer_pending(lobby->timer, NULL))
        clock_arm(lobby->timer, LOBBY_CHANGED_MS);
}

// Players find their own private matches here too, to take their seats back.
static bool is_listed_for(const Match *match, const Client *reader) {
    return match_is_listed(match) ||
           (match->unlisted && match_seats_owned_by(match, reader->player));
}

void lobby_send_page(MatchIndex *matches, Client *client, const Parlor__ClientMessage *message) {
    const Parlor__GetLobby *request = message->get_lobby;
    g_autoptr(GError) error = NULL;
    const Game *game = *request->game ? registry_find(request->game, &error) : NULL;
    if (error) {
        connection_refuse(client->connection, REFUSAL(NO_SUCH_GAME), NULL, "%s", error->message);
        return;
    }
    Parlor__Table *tables[LOBBY_PAGE_TABLES];
    Parlor__Lobby lobby = PARLOR__LOBBY__INIT;
    lobby.tables = tables;
    lobby.players = players_online(client->player->players);
    for (GList *each = match_index_unfinished(matches)->head; each && !lobby.next;
         each = each->next) {
        const Match *match = each->data;
        if ((request->from && match->serial > request->from) ||
            (game && match_game(match) != game) || !is_listed_for(match, client))
            continue;
        if (lobby.n_tables == LOBBY_PAGE_TABLES)
            lobby.next = match->serial;
        else
            tables[lobby.n_tables++] = match_messages_describe_table(match, NULL);
    }
    client->follows_lobby |= request->follow;
    connection_answer(client->connection, &lobby.base);
}
