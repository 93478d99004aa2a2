#include "server/lobby/matchmaking.h"

#include <sodium.h>
#include <string.h>

#include "common/base/text.h"
#include "server/lobby/match_creation.h"
#include "server/lobby/match_quota.h"
#include "server/match/lifecycle.h"

enum {
    USUAL_SEATS = 2
};

// The same for the same request, however its settings were spelled or ordered.
static char *queue_key(const Settings *settings, int seats, Scratch *scratch) {
    g_autoptr(GString) text = g_string_new("");
    g_string_printf(text, "%s %d", settings_game(settings)->name, seats);
    size_t count = 0;
    Parlor__Setting **list = settings_to_wire(settings, SETTINGS_ALL, scratch, &count);
    for (size_t i = 0; i < count; i++)
        if (settings_find(settings_game(settings), list[i]->key, NULL)->help)
            g_string_append_printf(text, " %zu:%s", strlen(list[i]->value), list[i]->value);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, (gssize)text->len);
}

static bool would_meet(const Match *match, const Player *player, const char *against) {
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
        if (seat->player &&
            (seat->player == player || (against && strcmp(against, seat->player->key) != 0) ||
             (seat->against && strcmp(seat->against, player->key) != 0)))
            return false;
    return true;
}

static Match *find_waiting(MatchIndex *matches, Client *client, const char *key,
                           const char *against) {
    for (GList *each = match_index_queued(matches, key); each; each = each->next)
        if (would_meet(each->data, client->player, against))
            return each->data;
    return NULL;
}

static Match *open_match(MatchIndex *matches, Client *client, Settings *settings, int seats,
                         const char *key) {
    MatchPlan plan = {
        .settings = settings, .seat_count = seats, .creator = client, .bots_only = true};
    Match *match = lifecycle_create(matches, &plan);
    match_index_enqueue(matches, match, key);
    return match;
}

// So that the bot that came first does not always move first.
static int draw_open_seat(const Match *match) {
    SeatSet open = match_open_seats(match);
    for (uint32_t skip = randombytes_uniform((uint32_t)__builtin_popcount(open)); skip > 0; skip--)
        open &= open - 1;
    return g_bit_nth_lsf(open, -1);
}

static bool check_request(Client *client, const Parlor__Queue *request, size_t seats) {
    if (!client->bot)
        return connection_refuse(client->connection, REFUSAL(BAD_REQUEST), NULL,
                                 "Only bots can queue.");
    if (*request->against && seats != USUAL_SEATS)
        return connection_refuse(client->connection, REFUSAL(BAD_REQUEST), NULL,
                                 "A match against one named bot has two seats.");
    if (players_find(client->player->players, request->against) == client->player)
        return connection_refuse(client->connection, REFUSAL(BAD_REQUEST), NULL,
                                 "A bot never meets itself.");
    return match_quota_check_room_to_join(client);
}

void matchmaking_join(MatchIndex *matches, Client *client, const Parlor__ClientMessage *message) {
    Parlor__Queue request = *message->queue;
    g_autofree char *rival = request.against = text_plain(request.against, MAX_NAME_CHARACTERS);
    g_autoptr(Settings) settings =
        match_creation_read_settings(client, request.game, request.settings, request.n_settings);
    if (!settings)
        return;
    const Game *game = settings_game(settings);
    size_t seats = request.seats ? request.seats
                                 : (size_t)CLAMP(USUAL_SEATS, game->min_seats, game->max_seats);
    if (!match_creation_check_seats(client, game, seats) || !check_request(client, &request, seats))
        return;
    g_autofree char *key = queue_key(settings, (int)seats, client->context->scratch);
    g_autofree char *against = *rival ? text_name_key(rival) : NULL;
    Match *match = find_waiting(matches, client, key, against);
    if (!match && !match_quota_check_room_to_create(matches, client))
        return;
    if (!match)
        match = open_match(matches, client, g_steal_pointer(&settings), (int)seats, key);
    int seat = draw_open_seat(match);
    match_take_seat(match, seat, match_occupant_of(client));
    match->seats[seat].against = g_steal_pointer(&against);
    lifecycle_start_if_full(matches, match, client);
}
