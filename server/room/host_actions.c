#include "server/room/host_actions.h"

#include <sodium.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "server/lobby/seating.h"
#include "server/match/lifecycle.h"
#include "server/match/rating_rules.h"
#include "server/match/turns.h"

#define ACTION(name) PARLOR__HOST_ACTION__KIND__##name

static GuestList *guests_of(const Room *room) {
    return clients_guest_list(room_clients(room));
}

// Those who hold a seat are in, though they may be away just now.
static void lock(Room *room) {
    GuestList *guests = guests_of(room);
    if (guest_list_is_locked(guests))
        return;
    guest_list_set_locked(guests, true);
    for (GList *each = clients_all(room_clients(room))->head; each; each = each->next)
        if (((Client *)each->data)->player)
            guest_list_set_mark(guests, ((Client *)each->data)->player, GUEST_INSIDE, true);
    for (GList *each = match_index_unfinished(room_matches(room))->head; each; each = each->next) {
        const Match *match = each->data;
        for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
            if (seat->player)
                guest_list_set_mark(guests, seat->player, GUEST_INSIDE, true);
    }
}

static void remove_player(Room *room, Player *player) {
    player_hold(player);
    guest_list_set_mark(guests_of(room), player, GUEST_REMOVED, true);
    for (GList *each = clients_all(room_clients(room))->head; each; each = each->next) {
        const Client *client = each->data;
        if (client->player == player)
            connection_close(client->connection, REFUSAL(SHUT_OUT), "%s",
                             guest_list_objection(guests_of(room), player, false));
    }
    seating_evict(room_matches(room), player, UNRATED(PLAYER_REMOVED), "Removed by the host.");
    player_release(player);
}

static bool act_on_player(Room *room, Parlor__HostAction__Kind kind, const char *name,
                          GError **error) {
    Player *player = players_find(room_players(room), name);
    if (!player)
        return error_failure(error, "Nobody called '%s' is here.", name);
    if (kind != ACTION(APPOINT) && guest_list_has_mark(guests_of(room), player, GUEST_HOST))
        return error_failure(error, "%s is a host.", player->name);
    if (kind == ACTION(REMOVE)) {
        remove_player(room, player);
        return true;
    }
    guest_list_set_mark(guests_of(room), player, GUEST_MUTED, kind == ACTION(MUTE));
    guest_list_set_mark(guests_of(room), player, GUEST_HOST, kind == ACTION(APPOINT));
    return true;
}

static bool end_match(MatchIndex *matches, const char *typed_code, GError **error) {
    g_autofree char *code = g_ascii_strup(typed_code, -1);
    Match *match = match_index_find(matches, code);
    if (!match || !match_is_unfinished(match))
        return error_failure(error, "No unfinished match has the code '%s'.", typed_code);
    if (match->play) {
        turns_call_off(matches, match, UNRATED(ENDED_BY_HOST));
    } else {
        match->cancel_note = g_strdup("The host ended the match.");
        lifecycle_cancel(matches, match);
    }
    return true;
}

bool host_actions_carry_out(Room *room, const Parlor__HostAction *action, GError **error) {
    g_autofree char *text = g_strstrip(text_plain(action->text, MAX_NAME_CHARACTERS + 1));
    match_index_context(room_matches(room))->room_changed = true;
    switch (action->kind) {
    case ACTION(RENAME):
        if (!*text || g_utf8_strlen(text, -1) > MAX_NAME_CHARACTERS)
            return error_failure(error, "A room's name has 1 to %d characters.",
                                 MAX_NAME_CHARACTERS);
        room_rename(room, text);
        return true;
    case ACTION(LOCK):
        lock(room);
        return true;
    case ACTION(UNLOCK):
        guest_list_set_locked(guests_of(room), false);
        return true;
    case ACTION(MUTE):
    case ACTION(UNMUTE):
    case ACTION(REMOVE):
    case ACTION(APPOINT):
        return act_on_player(room, action->kind, text, error);
    case ACTION(END_MATCH):
        return end_match(room_matches(room), text, error);
    default:
        return error_failure(error, "This server does not know that action.");
    }
}

static bool prove(Room *room, Client *client, const char *key, GError **error) {
    const char *host_key = client->context->options.host_key;
    Seed given = seed_from_text(key), wanted = seed_from_text(host_key ? host_key : "");
    if (!host_key || sodium_memcmp(given.bytes, wanted.bytes, SEED_BYTES) != 0)
        return error_failure(error, "That is not this room's host key.");
    guest_list_set_mark(guests_of(room), client->player, GUEST_HOST, true);
    client->context->room_changed = true;
    return true;
}

void host_actions_answer(Room *room, Client *client, const Parlor__ClientMessage *message) {
    const Parlor__HostAction *action = message->host_action;
    bool is_host = guest_list_has_mark(guests_of(room), client->player, GUEST_HOST);
    g_autoptr(GError) error = NULL;
    if (action->kind == ACTION(PROVE))
        prove(room, client, action->text, &error);
    else if (is_host)
        host_actions_carry_out(room, action, &error);
    else
        error_failure(&error, "Only the room's host can do that.");
    if (error)
        connection_refuse(client->connection, is_host ? REFUSAL(BAD_REQUEST) : REFUSAL(DENIED),
                          NULL, "%s", error->message);
    else
        connection_answer(client->connection, &room_describe(room, client)->base);
}
