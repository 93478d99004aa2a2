#include "server/lobby/match_creation.h"

#include <string.h>

#include "common/base/text.h"
#include "common/rules/registry.h"
#include "server/lobby/match_quota.h"
#include "server/lobby/rematch.h"
#include "server/lobby/seating.h"
#include "server/match/lifecycle.h"
#include "server/match/match_messages.h"

enum {
    SETTING_BYTES_PER_MESSAGE = 2048
};

Settings *match_creation_read_settings(Client *client, const char *game_name,
                                       Parlor__Setting *const *list, size_t count) {
    g_autoptr(GError) error = NULL;
    const Game *game = registry_find(game_name, &error);
    g_autoptr(Settings) settings = game ? settings_from_wire(game, list, count, &error) : NULL;
    for (size_t i = 0; i < count; i++)
        client_charge(client, (double)strlen(list[i]->value) / SETTING_BYTES_PER_MESSAGE);
    if (settings && settings_check(settings, &error))
        return g_steal_pointer(&settings);
    connection_refuse(client->connection, game ? REFUSAL(BAD_SETTING) : REFUSAL(NO_SUCH_GAME), NULL,
                      "%s", error->message);
    return NULL;
}

bool match_creation_check_seats(Client *client, const Game *game, size_t seats) {
    g_autoptr(GError) error = NULL;
    return game_check_seats(game, (int)MIN(seats, G_MAXINT), &error) ||
           connection_refuse(client->connection, REFUSAL(BAD_SETTING), NULL, "%s", error->message);
}

// NULL after a refusal.
static Client *find_ordered_bot(Client *creator, const char *typed_name) {
    g_autofree char *name = text_plain(typed_name, MAX_NAME_CHARACTERS);
    Client *bot = client_find_own_bot(creator, name);
    if (!bot)
        connection_refuse(creator->connection, REFUSAL(NO_SUCH_BOT), NULL,
                          "No bot called '%s' is connected and takes your orders.", name);
    else if (bot->matches->len >= (guint)creator->context->options.limits.matches_per_connection)
        connection_refuse(creator->connection, REFUSAL(LIMIT), NULL,
                          "The bot '%s' is at its limit of matches.", name);
    else
        return bot;
    return NULL;
}

static bool find_occupants(Client *creator, const Parlor__Create *create, Occupant *occupants) {
    if (create->n_seats == 0)
        occupants[0] = match_occupant_of(creator);
    for (size_t seat = 0; seat < create->n_seats; seat++) {
        const Parlor__SeatOrder *order = create->seats[seat];
        if (!order->mine && !*order->bot)
            continue;
        Client *client = order->mine ? creator : find_ordered_bot(creator, order->bot);
        if (!client)
            return false;
        occupants[seat] = match_occupant_of(client);
        occupants[seat].label = order->label;
    }
    return true;
}

static bool find_challenged(Client *creator, const Parlor__Create *create,
                            const Player **challenged) {
    for (size_t seat = 0; seat < create->n_seats; seat++) {
        const Parlor__SeatOrder *order = create->seats[seat];
        if (!*order->challenge || order->mine || *order->bot)
            continue;
        g_autofree char *name = text_plain(order->challenge, MAX_NAME_CHARACTERS);
        const Player *player = challenged[seat] = players_find(creator->player->players, name);
        if (!player || !player->logins || player == creator->player)
            return connection_refuse(creator->connection, REFUSAL(BAD_REQUEST), NULL,
                                     "Nobody else called '%s' is here.", name);
        if (!client_may_speak(creator))
            return connection_refuse(creator->connection, REFUSAL(DENIED), NULL,
                                     "The host has muted you, so you cannot challenge anybody.");
    }
    return true;
}

static bool check_seed(Client *client, const char *seed) {
    return strlen(seed) <= MAX_SEED_TEXT_BYTES ||
           connection_refuse(client->connection, REFUSAL(BAD_SETTING), NULL,
                             "A seed has at most %d bytes.", MAX_SEED_TEXT_BYTES);
}

Match *match_creation_make(MatchIndex *matches, Client *client, const Parlor__Create *create) {
    g_autoptr(Settings) settings =
        match_creation_read_settings(client, create->game, create->settings, create->n_settings);
    if (!settings)
        return NULL;
    const Game *game = settings_game(settings);
    size_t seats = create->n_seats ? create->n_seats : (size_t)game->min_seats;
    MatchPlan plan = {.seat_count = (int)seats,
                      .creator = client,
                      .unlisted = create->unlisted,
                      .clients_keep_time = create->holders_keep_time};
    const Player *challenged[MAX_SEATS] = {0};
    if (!match_creation_check_seats(client, game, seats) || !check_seed(client, create->seed) ||
        !find_occupants(client, create, plan.occupants) ||
        !find_challenged(client, create, challenged) ||
        !match_quota_check_room_to_create(matches, client))
        return NULL;

    settings_use_defaults(settings, !client->bot);
    plan.settings = g_steal_pointer(&settings);
    Seed chosen = seed_from_text(create->seed);
    plan.seed = *create->seed ? &chosen : NULL;
    Match *match = lifecycle_create(matches, &plan);
    for (int seat = 0; seat < plan.seat_count; seat++)
        if (challenged[seat])
            match_keep_seat(match, seat, challenged[seat]->name, &challenged[seat]->identity,
                            false);
    match_add_member(match, client)->watches = create->watch;
    return match;
}

// Returns false if the request is for no rematch that a person could have.
static bool take_rematch(MatchIndex *matches, Client *client, const Parlor__Create *create,
                         Match *earlier) {
    Match *offered = match_index_find(matches, earlier->rematch);
    if (offered && match_is_unfinished(offered)) {
        seating_join_match(matches, offered, client);
        return true;
    }
    if (client->bot || earlier->phase != PARLOR__PHASE__OVER ||
        registry_find(create->game, NULL) != match_game(earlier))
        return false;
    Settings *settings = create->n_settings
                             ? match_creation_read_settings(client, create->game, create->settings,
                                                            create->n_settings)
                             : settings_copy(earlier->settings);
    if (settings)
        rematch_offer(matches, earlier, client, settings);
    return true;
}

void match_creation_create(MatchIndex *matches, Client *client,
                           const Parlor__ClientMessage *message) {
    const Parlor__Create *create = message->create;
    Match *earlier = match_index_find(matches, create->rematch_of);
    if (earlier && !match_seats_owned_by(earlier, client->player))
        earlier = NULL;
    if (earlier && take_rematch(matches, client, create, earlier))
        return;
    Match *match = match_creation_make(matches, client, create);
    if (!match)
        return;
    lifecycle_start_if_full(matches, match, client);
    if (earlier && match_open_seats(match)) {
        g_strlcpy(earlier->rematch, match->code, sizeof earlier->rematch);
        g_strlcpy(match->rematch_of, earlier->code, sizeof match->rematch_of);
        match_messages_send_table(matches, earlier, NULL);
    }
}
