#include "server/lobby/seating.h"

#include "common/rules/registry.h"
#include "server/lobby/match_quota.h"
#include "server/lobby/match_search.h"
#include "server/lobby/rematch.h"
#include "server/match/finished_table.h"
#include "server/match/lifecycle.h"
#include "server/match/match_clock.h"
#include "server/match/match_messages.h"
#include "server/match/rating_rules.h"
#include "server/match/turns.h"

static SeatSet free_seats(const Match *match) {
    return match_open_seats(match) & ~match_kept_seats(match, NULL);
}

// All that are kept for it, or else one: a bot comes to a rematch as a new player.
static SeatSet seats_to_give(const Match *match, const Client *client) {
    SeatSet own = match_kept_seats(match, client->player), kept = match_kept_seats(match, NULL);
    if (own)
        return own;
    FOR_EACH_SEAT (seat, kept) {
        if (client->bot && match->seats[seat].bot)
            return SEAT_BIT(seat);
    }
    return free_seats(match) & -free_seats(match);
}

static void take_open_seat(MatchIndex *matches, Match *match, Client *client) {
    if (!match_member(match, client) && !match_quota_check_room_to_join(client))
        return;
    SeatSet seats = seats_to_give(match, client);
    FOR_EACH_SEAT (seat, seats) {
        match_take_seat(match, seat, match_occupant_of(client));
    }
    lifecycle_start_if_full(matches, match, client);
}

static void tell_seat_moved(const Match *match, Client *former) {
    Parlor__Error error = PARLOR__ERROR__INIT;
    error.code = REFUSAL(SEAT_MOVED);
    error.match = (char *)match->code;
    error.text = "Your seat was taken back by another connection under your name.";
    connection_send(former->connection, &error.base);
}

// Only the newcomer is told, unless the others have something to learn.
static void show_table(MatchIndex *matches, Match *match, Client *client, bool tell_all) {
    if (tell_all)
        match_messages_send_table(matches, match, client);
    else
        connection_answer(client->connection, &match_messages_describe_table(match, client)->base);
    match_messages_catch_up(match, client);
    if (match_is_unfinished(match) || match->untold_result)
        return;
    finished_table_keep_or_dismiss(matches, match, client);
    match_index_settle(matches, match);
}

// People who came back earlier must see the countdown too.
static void show_countdown(Match *match, const Client *latest) {
    for (guint i = 0; i < match->members->len; i++) {
        Client *client = g_array_index(match->members, MatchMember, i).client;
        if (client != latest && !client->bot)
            match_messages_catch_up(match, client);
    }
}

static void take_seats_back(MatchIndex *matches, Match *match, Client *client, SeatSet seats) {
    bool was_away = false;
    int64_t tick_at_ms = match->tick_at_ms;
    FOR_EACH_SEAT (seat, seats) {
        Client *former = match->seats[seat].client;
        was_away |= !former;
        if (former && former != client) {
            if (match_is_unfinished(match))
                tell_seat_moved(match, former);
            match_remove_member(match, former);
        }
    }
    match_add_member(match, client);
    FOR_EACH_SEAT (seat, seats) {
        match->seats[seat].client = client;
        match_clock_seat_returned(match, seat);
    }
    if (was_away && match_is_unfinished(match))
        server_log_line(match->context->log, "%s is back in match %s", client->player->name,
                        match->code);
    show_table(matches, match, client, was_away && match_is_unfinished(match));
    if (match->tick_ms && match->tick_at_ms != tick_at_ms)
        show_countdown(match, client);
}

void seating_join_match(MatchIndex *matches, Match *match, Client *client) {
    SeatSet own = match_seats_owned_by(match, client->player);
    if (own)
        take_seats_back(matches, match, client, own);
    else if (match->phase == PARLOR__PHASE__CANCELLED)
        connection_refuse(client->connection, REFUSAL(NO_SUCH_MATCH), match->code,
                          "Match %s was cancelled.", match->code);
    else if (match_is_open_to_all(match) && seats_to_give(match, client))
        take_open_seat(matches, match, client);
    else
        connection_refuse(client->connection, REFUSAL(MATCH_FULL), match->code,
                          match->phase == PARLOR__PHASE__OVER
                              ? "Match %s is over."
                              : "Match %s is full: it has no open seat. You can watch it.",
                          match->code);
}

// The match that has waited longest.
static void join_any(MatchIndex *matches, Client *client, const char *game_name) {
    g_autoptr(GError) error = NULL;
    const Game *game = *game_name ? registry_find(game_name, &error) : NULL;
    if (error) {
        connection_refuse(client->connection, REFUSAL(NO_SUCH_GAME), NULL, "%s", error->message);
        return;
    }
    const GQueue *unfinished = match_index_unfinished(matches);
    client_charge(client, (double)unfinished->length / MATCHES_SEARCHED_PER_MESSAGE);
    for (GList *each = unfinished->tail; each; each = each->prev) {
        Match *match = each->data;
        if (match_is_open_to_all(match) && !match->unlisted && free_seats(match) &&
            (!game || match_game(match) == game) && !match_seats_owned_by(match, client->player)) {
            take_open_seat(matches, match, client);
            return;
        }
    }
    connection_refuse(client->connection, REFUSAL(NO_SUCH_MATCH), NULL,
                      "No public match has an open seat just now.");
}

void seating_join(MatchIndex *matches, Client *client, const Parlor__ClientMessage *message) {
    const Parlor__Join *join = message->join;
    if (!*join->match && !join->resume) {
        join_any(matches, client, join->game);
        return;
    }
    Match *match = join->resume ? match_search_own(matches, client, join->match)
                                : match_search(matches, client, join->match);
    if (match && *join->game && g_ascii_strcasecmp(join->game, match_game(match)->name) != 0)
        connection_refuse(client->connection, REFUSAL(BAD_REQUEST), match->code,
                          "Match %s is of another game: %s.", match->code, match_game(match)->name);
    else if (match)
        seating_join_match(matches, match, client);
}

void seating_resume_all(MatchIndex *matches, Client *client) {
    for (GList *each = match_index_unfinished(matches)->tail; each; each = each->prev) {
        Match *match = each->data;
        SeatSet away =
            match_seats_owned_by(match, client->player) & match_seats_held_by(match, NULL);
        if (away)
            take_seats_back(matches, match, client, away);
    }
}

void seating_watch(MatchIndex *matches, Client *client, const Parlor__ClientMessage *message) {
    Match *match = match_search(matches, client, message->watch->match);
    if (!match || (!match_member(match, client) && !match_quota_check_room_to_join(client)))
        return;
    match_add_member(match, client)->watches = true;
    show_table(matches, match, client, false);
}

void seating_leave(MatchIndex *matches, Client *client, const Parlor__ClientMessage *message) {
    Match *match = match_index_find(matches, message->leave->match);
    if (!match || !match_member(match, client))
        return;
    SeatSet held = match_seats_held_by(match, client);
    match_remove_member(match, client);
    if (match->phase == PARLOR__PHASE__WAITING) {
        lifecycle_vacate(matches, match, held);
        return;
    }
    rematch_note_leaver(matches, match, client->player);
    // One who gives up waiting for the others to come back does not lose to them.
    SeatSet in_play = match->play ? play_in_play(match->play) : 0;
    if (in_play & held && in_play & ~held && match_is_deserted(match))
        turns_abandon(matches, match);
    FOR_EACH_SEAT (seat, held) {
        turns_put_out(matches, match, seat, FAULT_RESIGNED, NULL);
    }
    match_index_settle(matches, match);
}

static void drop_from_match(MatchIndex *matches, Match *match, Client *client) {
    SeatSet held = match_seats_held_by(match, client);
    match_remove_member(match, client);
    if (!match_is_unfinished(match)) {
        rematch_note_leaver(matches, match, client->player);
        match_index_settle(matches, match);
    } else if (match->queue) {
        lifecycle_vacate(matches, match, held); // nobody should be matched with a bot that is gone
    } else {
        match->unwanted_since_ms = match->context->now_ms;
        if (held)
            match_messages_send_table(matches, match, NULL);
        match_clock_seat_lost(match);
    }
}

void seating_drop_client(MatchIndex *matches, Client *client) {
    while (client->matches->len > 0)
        drop_from_match(matches, client->matches->pdata[0], client);
}

void seating_evict(MatchIndex *matches, const Player *player, Parlor__Unrated reason,
                   const char *detail) {
    for (GList *each = match_index_unfinished(matches)->head, *next; each; each = next) {
        next = each->next;
        Match *match = each->data;
        SeatSet seats = match_seats_owned_by(match, player);
        if (seats && !match->play) {
            lifecycle_vacate(matches, match, seats);
        } else if (seats) {
            rating_rules_rule_out(match, reason);
            match_index_note_seats(matches, match);
            FOR_EACH_SEAT (seat, seats) {
                turns_put_out(matches, match, seat, FAULT_LEFT, detail);
            }
        }
    }
}
