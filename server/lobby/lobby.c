#include "server/lobby/lobby.h"

#include "common/base/clock.h"
#include "common/rules/registry.h"
#include "server/match/match_messages.h"

static bool is_listed(const Match *match) {
    return !match->unlisted && !match->queue;
}

// Players find their own private matches here too, to take their seats back.
static bool is_listed_for(const Match *match, const Connection *reader) {
    return is_listed(match) || (match->unlisted && match_seats_owned_by(match, reader->player));
}

void lobby_list(Connection *connection, const Parlor__ClientMessage *message) {
    const Parlor__GetLobby *request = message->get_lobby;
    g_autoptr(GError) error = NULL;
    const Game *game = *request->game ? registry_find(request->game, &error) : NULL;
    if (error) {
        connection_refuse(connection, REFUSAL(NO_SUCH_GAME), NULL, "%s", error->message);
        return;
    }
    Parlor__Table *tables[LOBBY_PAGE_TABLES];
    Parlor__Lobby lobby = PARLOR__LOBBY__INIT;
    lobby.tables = tables;
    lobby.players = connection->server->players_online;
    for (GList *each = connection->server->unfinished.head; each && !lobby.next;
         each = each->next) {
        const Match *match = each->data;
        if ((request->from && match->serial > request->from) ||
            (game && match_game(match) != game) || !is_listed_for(match, connection))
            continue;
        if (lobby.n_tables == LOBBY_PAGE_TABLES)
            lobby.next = match->serial;
        else
            tables[lobby.n_tables++] = news_describe_table(match, NULL);
    }
    connection->follows_lobby |= request->follow;
    connection_answer(connection, &lobby.base);
}

void lobby_note_change(const Match *match) {
    struct event *timer = match->server->lobby_news;
    if (is_listed(match) && !evtimer_pending(timer, NULL))
        clock_arm(timer, LOBBY_NEWS_MS);
}

void lobby_send_news(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    const Server *server = data;
    for (GList *each = server->connections.head; each; each = each->next) {
        Connection *connection = each->data;
        if (connection->follows_lobby)
            connection_send(connection, &((Parlor__LobbyChanged)PARLOR__LOBBY_CHANGED__INIT).base);
        connection->follows_lobby = false;
    }
}
