#include "server/lobby/seating.h"

#include <string.h>

#include "common/base/text.h"
#include "common/rules/registry.h"
#include "server/match/match_clock.h"
#include "server/match/match_index.h"
#include "server/match/match_messages.h"
#include "server/match/turns.h"

enum {
    SETTING_BYTES_PER_MESSAGE = 2048,
    MATCHES_SEARCHED_PER_MESSAGE = 1000
};

Settings *seating_read_settings(Connection *connection, const char *game_name,
                                Parlor__Setting *const *list, size_t count) {
    g_autoptr(GError) error = NULL;
    const Game *game = registry_find(game_name, &error);
    g_autoptr(Settings) settings = game ? settings_from_wire(game, list, count, &error) : NULL;
    for (size_t i = 0; i < count; i++)
        connection->messages.spent += (double)strlen(list[i]->value) / SETTING_BYTES_PER_MESSAGE;
    if (settings && settings_check(settings, &error))
        return g_steal_pointer(&settings);
    connection_refuse(connection, game ? REFUSAL(BAD_SETTING) : REFUSAL(NO_SUCH_GAME), NULL, "%s",
                      error->message);
    return NULL;
}

bool seating_check_seats(Connection *connection, const Game *game, size_t seats) {
    g_autoptr(GError) error = NULL;
    return game_check_seats(game, (int)MIN(seats, G_MAXINT), &error) ||
           connection_refuse(connection, REFUSAL(BAD_SETTING), NULL, "%s", error->message);
}

// Finds who is to hold each seat; an open one gets NULL.
static bool find_holders(Connection *creator, const Parlor__Create *create, Connection **holders) {
    for (size_t seat = 0; seat < create->n_seats; seat++) {
        const Parlor__SeatOrder *order = create->seats[seat];
        holders[seat] = order->mine ? creator : NULL;
        if (order->mine || !*order->bot)
            continue;
        g_autofree char *name = text_plain(order->bot, MAX_NAME_CHARACTERS);
        const Player *bot = player_find(creator->server, name);
        Connection *taker = holders[seat] = bot ? bot->order_taker : NULL;
        if (!taker || taker->state != CONNECTION_READY ||
            strcmp(taker->orders_from, creator->player->key) != 0)
            return connection_refuse(creator, REFUSAL(NO_SUCH_BOT), NULL,
                                     "No bot called '%s' is connected and takes your orders.",
                                     name);
        if (taker->matches->len >= (guint)creator->server->options.limits.matches_per_connection)
            return connection_refuse(creator, REFUSAL(LIMIT), NULL,
                                     "The bot '%s' is at its limit of matches.", name);
    }
    return true;
}

static bool check_seed(Connection *connection, const char *seed) {
    return strlen(seed) <= MAX_SEED_TEXT_BYTES ||
           connection_refuse(connection, REFUSAL(BAD_SETTING), NULL, "A seed has at most %d bytes.",
                             MAX_SEED_TEXT_BYTES);
}

static Match *create_match(Connection *connection, const Parlor__Create *create) {
    g_autoptr(Settings) settings =
        seating_read_settings(connection, create->game, create->settings, create->n_settings);
    if (!settings)
        return NULL;
    const Game *game = settings_game(settings);
    size_t seats = create->n_seats ? create->n_seats : (size_t)game->min_seats;
    Connection *holders[MAX_SEATS] = {connection};
    if (!seating_check_seats(connection, game, seats) || !check_seed(connection, create->seed) ||
        !find_holders(connection, create, holders) || !matches_check_room_to_create(connection))
        return NULL;

    settings_use_defaults(settings, !connection->bot);
    Seed seed = *create->seed ? seed_from_text(create->seed) : seed_draw();
    Match *match = match_new(connection->server, g_steal_pointer(&settings), (int)seats, &seed);
    match->seed_chosen = *create->seed;
    match->unlisted = create->unlisted;
    match->holders_keep_time = create->holders_keep_time;
    matches_add(match, connection);
    match_add_member(match, connection)->watches = create->watch;
    match_note_seats(match);
    for (size_t seat = 0; seat < seats; seat++)
        if (holders[seat])
            match_take_seat(match, (int)seat, holders[seat],
                            create->n_seats ? create->seats[seat]->label : NULL);
    return match;
}

static void take_open_seat(Match *match, Connection *connection) {
    if (!match_member(match, connection) && !matches_check_room_to_join(connection))
        return;
    match_take_seat(match, g_bit_nth_lsf(match_open_seats(match), -1), connection, NULL);
    turns_start_if_full(match, connection);
}

static void tell_seat_moved(const Match *match, Connection *former) {
    Parlor__Error error = PARLOR__ERROR__INIT;
    error.code = REFUSAL(SEAT_MOVED);
    error.match = (char *)match->code;
    error.text = "Your seat was taken back by another connection under your name.";
    connection_send(former, &error.base);
}

// People stay at a few finished tables; bots and mere organisers at none.
static void linger(Match *match, Connection *connection) {
    if (connection->bot ||
        !(match_seats_held_by(match, connection) || match_member(match, connection)->watches))
        match_remove_member(match, connection);
    int finished = 0;
    for (guint i = connection->matches->len; i > 0 && !connection->bot; i--) {
        Match *other = connection->matches->pdata[i - 1];
        if (other == match || match_is_unfinished(other) ||
            ++finished < FINISHED_TABLES_PER_CONNECTION)
            continue;
        match_remove_member(other, connection);
        matches_settle(other);
    }
}

// Only the newcomer is told, unless the others have something to learn.
static void show_table(Match *match, Connection *connection, bool is_news) {
    if (is_news)
        news_table(match, connection);
    else
        connection_answer(connection, &news_describe_table(match, connection)->base);
    news_catch_up(match, connection);
    if (match_is_unfinished(match))
        return;
    linger(match, connection);
    matches_settle(match);
}

static void take_seats_back(Match *match, Connection *connection, SeatSet seats) {
    bool was_away = false;
    FOR_EACH_SEAT (seat, seats) {
        Connection *former = match->seats[seat].holder;
        was_away |= !former;
        if (former && former != connection) {
            if (match_is_unfinished(match))
                tell_seat_moved(match, former);
            match_remove_member(match, former);
        }
    }
    match_add_member(match, connection);
    FOR_EACH_SEAT (seat, seats) {
        match->seats[seat].holder = connection;
        clocks_seat_returned(match, seat);
    }
    if (was_away && match_is_unfinished(match))
        log_line(match->server->log, "%s is back in match %s", connection->player->name,
                 match->code);
    show_table(match, connection, was_away && match_is_unfinished(match));
}

static bool is_open_to_all(const Match *match) {
    return match->phase == PARLOR__PHASE__WAITING && !match->bots_only;
}

static void join_match(Match *match, Connection *connection) {
    SeatSet own = match_seats_owned_by(match, connection->player);
    if (own)
        take_seats_back(match, connection, own);
    else if (match->phase == PARLOR__PHASE__CANCELLED)
        connection_refuse(connection, REFUSAL(NO_SUCH_MATCH), match->code,
                          "Match %s was cancelled.", match->code);
    else if (is_open_to_all(match))
        take_open_seat(match, connection);
    else
        connection_refuse(connection, REFUSAL(MATCH_FULL), match->code,
                          match->phase == PARLOR__PHASE__OVER
                              ? "Match %s is over."
                              : "Match %s is full: it has no open seat. You can watch it.",
                          match->code);
}

void seating_create(Connection *connection, const Parlor__ClientMessage *message) {
    const Parlor__Create *create = message->create;
    GHashTable *matches = connection->server->matches;
    Match *earlier = g_hash_table_lookup(matches, create->rematch_of);
    if (earlier && !match_seats_owned_by(earlier, connection->player))
        earlier = NULL;
    Match *offered = earlier ? g_hash_table_lookup(matches, earlier->rematch) : NULL;
    if (offered && is_open_to_all(offered)) {
        join_match(offered, connection);
        return;
    }
    Match *match = create_match(connection, create);
    if (!match)
        return;
    turns_start_if_full(match, connection);
    if (earlier && match_open_seats(match)) {
        g_strlcpy(earlier->rematch, match->code, sizeof earlier->rematch);
        news_table(earlier, NULL);
    }
}

// The match that has waited longest.
static void join_any(Connection *connection, const char *game_name) {
    g_autoptr(GError) error = NULL;
    const Game *game = *game_name ? registry_find(game_name, &error) : NULL;
    if (error) {
        connection_refuse(connection, REFUSAL(NO_SUCH_GAME), NULL, "%s", error->message);
        return;
    }
    const GQueue *unfinished = &connection->server->unfinished;
    connection->messages.spent += (double)unfinished->length / MATCHES_SEARCHED_PER_MESSAGE;
    for (GList *each = unfinished->tail; each; each = each->prev) {
        Match *match = each->data;
        if (is_open_to_all(match) && !match->unlisted && (!game || match_game(match) == game) &&
            !match_seats_owned_by(match, connection->player)) {
            take_open_seat(match, connection);
            return;
        }
    }
    connection_refuse(connection, REFUSAL(NO_SUCH_MATCH), NULL,
                      "No public match has an open seat just now.");
}

void seating_join(Connection *connection, const Parlor__ClientMessage *message) {
    const Parlor__Join *join = message->join;
    if (!*join->match && !join->resume) {
        join_any(connection, join->game);
        return;
    }
    Match *match = join->resume ? matches_find_own(connection, join->match)
                                : matches_find(connection, join->match);
    if (match && *join->game && g_ascii_strcasecmp(join->game, match_game(match)->name) != 0)
        connection_refuse(connection, REFUSAL(BAD_REQUEST), match->code,
                          "Match %s is of another game: %s.", match->code, match_game(match)->name);
    else if (match)
        join_match(match, connection);
}

void seating_resume_all(Connection *connection) {
    Server *server = connection->server;
    server->request = 0; // the Welcome was the answer
    for (GList *each = server->unfinished.tail; each; each = each->prev) {
        Match *match = each->data;
        SeatSet away =
            match_seats_owned_by(match, connection->player) & match_seats_held_by(match, NULL);
        if (away)
            take_seats_back(match, connection, away);
    }
}

void seating_watch(Connection *connection, const Parlor__ClientMessage *message) {
    Match *match = matches_find(connection, message->watch->match);
    if (!match || (!match_member(match, connection) && !matches_check_room_to_join(connection)))
        return;
    match_add_member(match, connection)->watches = true;
    show_table(match, connection, false);
}

void seating_clear_table(Match *match) {
    for (guint i = match->members->len; i > 0; i--)
        linger(match, g_array_index(match->members, Member, i - 1).connection);
    matches_settle(match);
}

void seating_cancel(Match *match) {
    match->phase = PARLOR__PHASE__CANCELLED;
    news_table(match, NULL);
    matches_close(match);
    while (match->members->len > 0)
        match_remove_member(match, g_array_index(match->members, Member, 0).connection);
    matches_settle(match);
}

void seating_vacate(Match *match, SeatSet seats) {
    FOR_EACH_SEAT (seat, seats) {
        match_clear_seat(match, seat);
    }
    if (!match_is_wanted(match)) {
        seating_cancel(match);
    } else if (seats) {
        match_note_seats(match);
        news_table(match, NULL);
    }
}

void seating_leave(Connection *connection, const Parlor__ClientMessage *message) {
    Match *match = g_hash_table_lookup(connection->server->matches, message->leave->match);
    if (!match || !match_member(match, connection))
        return;
    SeatSet held = match_seats_held_by(match, connection);
    match_remove_member(match, connection);
    if (match->phase == PARLOR__PHASE__WAITING) {
        seating_vacate(match, held);
        return;
    }
    FOR_EACH_SEAT (seat, held) {
        turns_put_out(match, seat, FAULT_RESIGNED, NULL);
    }
    matches_settle(match);
}

static void drop_from_match(Match *match, Connection *connection) {
    SeatSet held = match_seats_held_by(match, connection);
    match_remove_member(match, connection);
    if (!match_is_unfinished(match)) {
        matches_settle(match);
    } else if (match->queue) {
        seating_vacate(match, held); // nobody should be matched with a bot that is gone
    } else {
        match->unwanted_since_ms = match->server->now_ms;
        if (held)
            news_table(match, NULL);
        clocks_update(match);
    }
}

void seating_drop_connection(Connection *connection) {
    while (connection->matches->len > 0)
        drop_from_match(connection->matches->pdata[0], connection);
}
