#include "server/room/room.h"

#include <string.h>

#include "common/base/text.h"
#include "server/room/room_lists.h"

struct Room {
    ServerContext *context;
    MatchIndex *matches;
    Players *players;
    Clients *clients;
    char *name;          // NULL until a host gives one
    GQueue chat;         // of Parlor__ChatLine, oldest first
    struct event *timer; // gathers many changes into one message
};

static void line_free(void *pointer) {
    Parlor__ChatLine *line = pointer;
    g_free(line->name);
    g_free(line->text);
    g_free(line);
}

static void tell_followers(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                           void *data) {
    const Room *room = data;
    server_context_refresh(room->context);
    g_autoptr(RoomLists) lists = NULL;
    for (GList *each = clients_all(room->clients)->head; each; each = each->next) {
        const Client *client = each->data;
        if (!client->follows_room)
            continue;
        lists = lists ? lists : room_lists_new(room->matches, room->clients);
        connection_send(client->connection, &room_lists_describe(lists, client)->base);
    }
}

Room *room_new(MatchIndex *matches, Players *players, Clients *clients) {
    Room *room = g_new(Room, 1);
    ServerContext *context = match_index_context(matches);
    *room = (Room){.context = context,
                   .matches = matches,
                   .players = players,
                   .clients = clients,
                   .timer = evtimer_new(context->loop, tell_followers, room)};
    return room;
}

void room_free(Room *room) {
    g_queue_clear_full(&room->chat, line_free);
    event_free(room->timer);
    g_free(room->name);
    g_free(room);
}

MatchIndex *room_matches(const Room *room) {
    return room->matches;
}

Players *room_players(const Room *room) {
    return room->players;
}

Clients *room_clients(const Room *room) {
    return room->clients;
}

void room_notice_changes(Room *room) {
    if (room->context->room_changed && !evtimer_pending(room->timer, NULL))
        clock_arm(room->timer, ROOM_CHANGED_MS);
    room->context->room_changed = false;
}

void room_rename(Room *room, const char *name) {
    g_free(room->name);
    room->context->options.name = room->name = g_strdup(name);
}

Parlor__Room *room_describe(const Room *room, const Client *reader) {
    g_autoptr(RoomLists) lists = room_lists_new(room->matches, room->clients);
    Parlor__Room *told = room_lists_describe(lists, reader);
    told->chat = SCRATCH_ARRAY(room->context->scratch, Parlor__ChatLine *, ROOM_CHAT_LINES);
    for (GList *each = room->chat.head; each && reader; each = each->next)
        if (!client_ignores(reader, ((Parlor__ChatLine *)each->data)->name))
            told->chat[told->n_chat++] = each->data;
    return told;
}

void room_say(Room *room, const char *name, const char *text) {
    Parlor__ChatLine *line = g_new(Parlor__ChatLine, 1);
    parlor__chat_line__init(line);
    Parlor__Said said = PARLOR__SAID__INIT;
    said.name = line->name = g_strdup(name);
    said.text = line->text = g_strdup(text);
    g_queue_push_tail(&room->chat, line);
    if (room->chat.length > ROOM_CHAT_LINES)
        line_free(g_queue_pop_head(&room->chat));
    for (GList *each = clients_all(room->clients)->head; each; each = each->next) {
        const Client *client = each->data;
        if (client->follows_room && !client_ignores(client, name))
            connection_send(client->connection, &said.base);
    }
}

void room_answer_get(Room *room, Client *client, const Parlor__ClientMessage *message) {
    client->follows_room |= message->get_room->follow;
    connection_answer(client->connection, &room_describe(room, client)->base);
}

void room_answer_ignore(Room *room, Client *client, const Parlor__ClientMessage *message) {
    g_autofree char *name = text_plain(message->ignore->name, MAX_NAME_CHARACTERS);
    const Player *other = players_find(room->players, name);
    bool on = !message->ignore->undo;
    if (on && (!other || other == client->player))
        connection_refuse(client->connection, REFUSAL(BAD_REQUEST), NULL,
                          "Nobody else called '%s' is here.", name);
    else if (!guest_list_set_ignored(clients_guest_list(room->clients), client->player,
                                     other ? other->name : name, on))
        connection_refuse(client->connection, REFUSAL(LIMIT), NULL,
                          "You can ignore at most %d players.", MAX_IGNORED);
    else
        connection_answer(client->connection, &room_describe(room, client)->base);
}
