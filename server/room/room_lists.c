#include "server/room/room_lists.h"

#include <string.h>

#include "common/rules/presets.h"
#include "server/match/rating_rules.h"

struct RoomLists {
    Scratch *scratch;
    const GuestList *guests;
    Parlor__Room shared;
    GHashTable *seated;     // by Player: a GPtrArray of the matches where that person sits
    GPtrArray *invitations; // the challenges that wait
};

static void note_match(RoomLists *lists, Match *match) {
    if (match->by_invitation && !*match->rematch_of && match_kept_seats(match, NULL))
        g_ptr_array_add(lists->invitations, match);
    for (int i = 0; i < match->seat_count; i++) {
        Player *player = match->seats[i].player;
        if (!player || match->seats[i].bot || (match->play && play_fault(match->play, i)))
            continue;
        GPtrArray *own = g_hash_table_lookup(lists->seated, player);
        if (!own)
            g_hash_table_insert(lists->seated, player, own = g_ptr_array_new());
        if (own->len < ROOM_LISTED_CALLS && !g_ptr_array_find(own, match, NULL))
            g_ptr_array_add(own, match);
    }
}

static int compare_players(const void *one, const void *other) {
    return strcmp((*(Player *const *)one)->key, (*(Player *const *)other)->key);
}

static void list_people(RoomLists *lists, const Clients *clients) {
    g_autoptr(GPtrArray) people = g_ptr_array_new();
    for (GList *each = clients_all(clients)->head; each; each = each->next) {
        const Client *client = each->data;
        if (!client->player || !connection_is_open(client->connection))
            continue;
        if (client->bot)
            lists->shared.bots++;
        else
            g_ptr_array_add(people, client->player);
    }
    g_ptr_array_sort(people, compare_players);
    Parlor__Room *room = &lists->shared;
    room->people = SCRATCH_ARRAY(lists->scratch, Parlor__Person *, ROOM_LISTED_PEOPLE);
    for (guint i = 0; i < people->len && room->n_people < ROOM_LISTED_PEOPLE; i++) {
        const Player *player = people->pdata[i];
        if (i > 0 && player == people->pdata[i - 1])
            continue;
        Parlor__Person *person = SCRATCH_ARRAY(lists->scratch, Parlor__Person, 1);
        parlor__person__init(room->people[room->n_people++] = person);
        person->name = player->name;
        person->host = guest_list_has_mark(lists->guests, player, GUEST_HOST);
        person->muted = guest_list_has_mark(lists->guests, player, GUEST_MUTED);
        person->playing = g_hash_table_contains(lists->seated, player);
    }
}

RoomLists *room_lists_new(const MatchIndex *matches, const Clients *clients) {
    const ServerContext *context = match_index_context(matches);
    RoomLists *lists = g_new(RoomLists, 1);
    *lists = (RoomLists){
        .scratch = context->scratch,
        .guests = clients_guest_list(clients),
        .shared = PARLOR__ROOM__INIT,
        .seated = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
        .invitations = g_ptr_array_new()};
    lists->shared.name = (char *)context->options.name;
    lists->shared.locked = guest_list_is_locked(lists->guests);
    for (GList *each = match_index_unfinished(matches)->head; each; each = each->next)
        note_match(lists, each->data);
    list_people(lists, clients);
    return lists;
}

void room_lists_free(RoomLists *lists) {
    g_hash_table_unref(lists->seated);
    g_ptr_array_unref(lists->invitations);
    g_free(lists);
}

static Parlor__Call *new_call(const Match *match, const char *text, Scratch *scratch) {
    Parlor__Call *call = SCRATCH_ARRAY(scratch, Parlor__Call, 1);
    parlor__call__init(call);
    call->match = (char *)match->code;
    call->game = (char *)match_game(match)->name;
    call->text = scratch_copy_text(scratch, text);
    return call;
}

static const char *challenger_of(const Match *match) {
    for (guint i = 0; i < match->members->len; i++) {
        const Player *player = g_array_index(match->members, MatchMember, i).client->player;
        if (player_has_identity(player, &match->creator))
            return player->name;
    }
    return NULL;
}

static void list_challenges(const RoomLists *lists, const Client *reader, Parlor__Room *room) {
    room->challenges = SCRATCH_ARRAY(lists->scratch, Parlor__Call *, ROOM_LISTED_CALLS);
    for (guint i = 0; i < lists->invitations->len && room->n_challenges < ROOM_LISTED_CALLS; i++) {
        const Match *match = lists->invitations->pdata[i];
        const char *name = match_kept_seats(match, reader->player) ? challenger_of(match) : NULL;
        if (!name || client_ignores(reader, name))
            continue;
        g_autofree char *summary = presets_summarise(match->settings);
        g_autofree char *text =
            g_strdup_printf("%s challenges you to %s%s%s. %s", name, match_game(match)->title,
                            *summary ? ": " : "", summary, rating_rules_describe(match));
        room->challenges[room->n_challenges++] = new_call(match, text, lists->scratch);
    }
}

static void list_unfinished(const RoomLists *lists, const Client *reader, Parlor__Room *room) {
    const GPtrArray *own = g_hash_table_lookup(lists->seated, reader->player);
    room->unfinished = SCRATCH_ARRAY(lists->scratch, Parlor__Call *, ROOM_LISTED_CALLS);
    for (guint i = 0; own && i < own->len; i++) {
        const Match *match = own->pdata[i];
        g_autofree char *text = g_strdup_printf("Your match of %s (%s) is not over.",
                                                match_game(match)->title, match->code);
        Parlor__Call *call = new_call(match, text, lists->scratch);
        // The tournament's code leads to this match, and to those after it.
        if (*match->tournament)
            call->match = (char *)match->tournament;
        room->unfinished[room->n_unfinished++] = call;
    }
}

Parlor__Room *room_lists_describe(const RoomLists *lists, const Client *reader) {
    Parlor__Room *room = SCRATCH_ARRAY(lists->scratch, Parlor__Room, 1);
    *room = lists->shared;
    if (!reader)
        return room;
    room->hosting = guest_list_has_mark(lists->guests, reader->player, GUEST_HOST);
    const GPtrArray *ignored = guest_list_ignored(lists->guests, reader->player);
    room->ignored = ignored ? (char **)ignored->pdata : NULL;
    room->n_ignored = ignored ? ignored->len : 0;
    list_challenges(lists, reader, room);
    list_unfinished(lists, reader, room);
    return room;
}
