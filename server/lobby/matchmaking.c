#include "server/lobby/matchmaking.h"

#include <sodium.h>
#include <string.h>

#include "common/base/text.h"
#include "server/lobby/seating.h"
#include "server/match/match_index.h"
#include "server/match/turns.h"

enum {
    USUAL_SEATS = 2
};

// The same for the same wish, however its settings were spelled or ordered.
static char *queue_key(const Settings *settings, int seats, Scratch *scratch) {
    g_autoptr(GString) wish = g_string_new("");
    g_string_printf(wish, "%s %d", settings_game(settings)->name, seats);
    size_t count = 0;
    Parlor__Setting **list = settings_to_wire(settings, SETTINGS_ALL, scratch, &count);
    for (size_t i = 0; i < count; i++)
        if (settings_find(settings_game(settings), list[i]->key, NULL)->help)
            g_string_append_printf(wish, " %zu:%s", strlen(list[i]->value), list[i]->value);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, wish->str, (gssize)wish->len);
}

static bool would_meet(const Match *match, const Player *player, const char *against) {
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
        if (seat->player &&
            (seat->player == player || (against && strcmp(against, seat->player->key) != 0) ||
             (seat->against && strcmp(seat->against, player->key) != 0)))
            return false;
    return true;
}

static Match *find_waiting(Connection *connection, const char *key, const char *against) {
    const GQueue *waiting = g_hash_table_lookup(connection->server->queues, key);
    for (GList *each = waiting ? waiting->head : NULL; each; each = each->next)
        if (would_meet(each->data, connection->player, against))
            return each->data;
    return NULL;
}

static Match *open_match(Connection *connection, Settings *settings, int seats, const char *key) {
    Seed seed = seed_draw();
    Match *match = match_new(connection->server, settings, seats, &seed);
    match->bots_only = true;
    matches_add(match, connection);
    GHashTable *queues = connection->server->queues;
    if (!g_hash_table_contains(queues, key))
        g_hash_table_insert(queues, g_strdup(key), g_new0(GQueue, 1));
    GQueue *waiting = NULL;
    g_hash_table_lookup_extended(queues, key, (void **)&match->queue, (void **)&waiting);
    g_queue_push_tail(waiting, match);
    return match;
}

// So that the bot that came first does not always move first.
static int draw_open_seat(const Match *match) {
    SeatSet open = match_open_seats(match);
    for (uint32_t skip = randombytes_uniform((uint32_t)__builtin_popcount(open)); skip > 0; skip--)
        open &= open - 1;
    return g_bit_nth_lsf(open, -1);
}

static bool check_wish(Connection *connection, const Parlor__Queue *wish, size_t seats) {
    if (!connection->bot)
        return connection_refuse(connection, REFUSAL(BAD_REQUEST), NULL, "Only bots can queue.");
    if (*wish->against && seats != USUAL_SEATS)
        return connection_refuse(connection, REFUSAL(BAD_REQUEST), NULL,
                                 "A match against one named bot has two seats.");
    if (player_find(connection->server, wish->against) == connection->player)
        return connection_refuse(connection, REFUSAL(BAD_REQUEST), NULL,
                                 "A bot never meets itself.");
    return matches_check_room_to_join(connection);
}

void queue_join(Connection *connection, const Parlor__ClientMessage *message) {
    Parlor__Queue wish = *message->queue;
    g_autofree char *rival = wish.against = text_plain(wish.against, MAX_NAME_CHARACTERS);
    g_autoptr(Settings) settings =
        seating_read_settings(connection, wish.game, wish.settings, wish.n_settings);
    if (!settings)
        return;
    const Game *game = settings_game(settings);
    size_t seats =
        wish.seats ? wish.seats : (size_t)CLAMP(USUAL_SEATS, game->min_seats, game->max_seats);
    if (!seating_check_seats(connection, game, seats) || !check_wish(connection, &wish, seats))
        return;
    g_autofree char *key = queue_key(settings, (int)seats, connection->server->scratch);
    g_autofree char *against = *rival ? text_name_key(rival) : NULL;
    Match *match = find_waiting(connection, key, against);
    if (!match && !matches_check_room_to_create(connection))
        return;
    if (!match)
        match = open_match(connection, g_steal_pointer(&settings), (int)seats, key);
    int seat = draw_open_seat(match);
    match_take_seat(match, seat, connection, NULL);
    match->seats[seat].against = g_steal_pointer(&against);
    turns_start_if_full(match, connection);
}

void queue_remove(Match *match) {
    const char *key = g_steal_pointer(&match->queue);
    if (!key)
        return;
    GQueue *waiting = g_hash_table_lookup(match->server->queues, key);
    g_queue_remove(waiting, match);
    if (g_queue_is_empty(waiting))
        g_hash_table_remove(match->server->queues, key);
}
