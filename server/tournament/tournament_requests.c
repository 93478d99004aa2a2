#include "server/tournament/tournament_requests.h"

#include "common/base/text.h"
#include "server/lobby/match_quota.h"
#include "server/lobby/seating.h"
#include "server/tournament/tournament_messages.h"
#include "server/tournament/tournament_progress.h"
#include "server/tournament/tournament_search.h"
#include "server/tournament/tournament_tables.h"

static bool check_room_to_follow(const TournamentIndex *tournaments, const Tournament *wanted,
                                 Client *client) {
    int followed = 0;
    for (guint index = 0; index < tournaments->all->len; index++)
        followed += tournaments->all->pdata[index] != wanted &&
                    tournament_is_followed_by(tournaments->all->pdata[index], client);
    return followed < TOURNAMENTS_PER_CONNECTION ||
           connection_refuse(client->connection, REFUSAL(LIMIT), NULL,
                             "One connection can follow at most %d tournaments at once.",
                             TOURNAMENTS_PER_CONNECTION);
}

static void follow(TournamentIndex *tournaments, Tournament *tournament, Client *client) {
    tournament_add_follower(tournament, client);
    if (!client->bot)
        tournament_tables_set_pace(tournaments, tournament);
    tournament_index_note_change(tournaments, tournament);
}

static void take_entrant_back(Tournament *tournament, TournamentEntrant *entrant, Client *client) {
    Client *former = entrant->client;
    if (former && former != client) {
        Parlor__Error error = PARLOR__ERROR__INIT;
        error.code = REFUSAL(SEAT_MOVED);
        error.match = tournament->code;
        error.text = "Your place in the tournament was taken back by another connection under "
                     "your name.";
        connection_send(former->connection, &error.base);
        tournament_remove_follower(tournament, former);
    }
    entrant->client = client;
}

static bool check_room_to_create(TournamentIndex *tournaments, Client *client) {
    if (tournaments->all->len >= MAX_TOURNAMENTS)
        return connection_refuse(client->connection, REFUSAL(LIMIT), NULL,
                                 "The server is at its limit of %d tournaments.", MAX_TOURNAMENTS);
    return match_quota_check_room_to_create(tournaments->matches, client) &&
           check_room_to_follow(tournaments, NULL, client);
}

void tournament_requests_create(TournamentIndex *tournaments, Client *client,
                                const Parlor__ClientMessage *message) {
    const Parlor__CreateTournament *plan = message->create_tournament;
    if (!check_room_to_create(tournaments, client))
        return;
    g_autoptr(GError) error = NULL;
    Tournament *tournament = tournament_new(client->context, plan, client->player, &error);
    if (!tournament) {
        connection_refuse(client->connection, REFUSAL(BAD_SETTING), NULL, "%s", error->message);
        return;
    }
    tournament->origin = connection_quota(client->connection);
    tournament->origin->matches += MATCHES_COUNTED_PER_TOURNAMENT;
    tournament->head_unsaved = true;
    for (size_t index = 0; !tournament->format && index < plan->n_finalists; index++) {
        g_autofree char *name = text_plain(plan->finalists[index], MAX_NAME_CHARACTERS);
        tournament_add_entrant(tournament, name, NULL, true);
    }
    if (tournament->format && !plan->watch)
        tournament_add_entrant(tournament, client->player->name, client->player, client->bot)
            ->client = client;
    tournament_index_add(tournaments, tournament);
    follow(tournaments, tournament, client);
    if (!tournament->format)
        tournament_progress_start(tournaments, tournament);
    server_log_line(client->context->log, "tournament %s made by %s", tournament->code,
                    client->player->name);
    tournament_messages_answer(tournament, client, false);
}

static bool check_newcomer(const Tournament *tournament, Client *client,
                           const Parlor__EnterTournament *request) {
    const char *why_closed = tournament_why_closed(tournament);
    if (why_closed)
        return connection_refuse(client->connection, REFUSAL(MATCH_FULL), tournament->code,
                                 "Tournament %s takes no more players. %s You can watch it.",
                                 tournament->code, why_closed);
    for (guint index = 0; request->n_games > 0 && index < tournament->games->len; index++) {
        const char *game = settings_game(tournament->games->pdata[index])->name;
        bool is_played = false;
        for (size_t known = 0; known < request->n_games; known++)
            is_played |= g_ascii_strcasecmp(request->games[known], game) == 0;
        if (!is_played)
            return connection_refuse(client->connection, REFUSAL(BAD_REQUEST), tournament->code,
                                     "Tournament %s has a game that this bot does not play: %s.",
                                     tournament->code, game);
    }
    return true;
}

void tournament_requests_enter(TournamentIndex *tournaments, Client *client,
                               const Parlor__ClientMessage *message) {
    const Parlor__EnterTournament *request = message->enter_tournament;
    Tournament *tournament = tournament_search(tournaments, client, request->tournament);
    if (!tournament || !check_room_to_follow(tournaments, tournament, client))
        return;
    TournamentEntrant *entrant = tournament_find_entrant(tournament, client->player);
    // One who was away for too long before the start has lost the place, and gets a new one.
    bool is_new =
        !entrant && (!request->resume || tournament->stage == TOURNAMENT_STAGE(GATHERING));
    if (is_new && !check_newcomer(tournament, client, request))
        return;
    if (is_new)
        entrant =
            tournament_add_entrant(tournament, client->player->name, client->player, client->bot);
    if (entrant)
        take_entrant_back(tournament, entrant, client);
    if (entrant && !request->resume)
        tournament_set_attendance(tournament, entrant, ENTRANT_PLAYS);
    follow(tournaments, tournament, client);
    tournament_index_note_listing(tournaments, tournament);
    tournament_messages_answer(tournament, client, false);

    Match *match = entrant ? match_index_find(tournaments->matches, entrant->match) : NULL;
    connection_set_request(client->connection, 0);
    if (match && match_is_unfinished(match) && !match_seats_held_by(match, client))
        seating_join_match(tournaments->matches, match, client);
}

void tournament_requests_watch(TournamentIndex *tournaments, Client *client,
                               const Parlor__ClientMessage *message) {
    Tournament *tournament =
        tournament_search(tournaments, client, message->watch_tournament->tournament);
    if (!tournament || !check_room_to_follow(tournaments, tournament, client))
        return;
    follow(tournaments, tournament, client);
    tournament_messages_answer(tournament, client, false);
}

void tournament_requests_get(TournamentIndex *tournaments, Client *client,
                             const Parlor__ClientMessage *message) {
    Tournament *tournament =
        tournament_search(tournaments, client, message->get_tournament->tournament);
    if (tournament)
        tournament_messages_answer(tournament, client, true);
}

void tournament_requests_leave(TournamentIndex *tournaments, Client *client,
                               const Parlor__ClientMessage *message) {
    Tournament *tournament =
        tournament_index_find(tournaments, message->leave_tournament->tournament);
    if (!tournament || !tournament_is_followed_by(tournament, client))
        return;
    TournamentEntrant *entrant = tournament_find_entrant(tournament, client->player);
    bool withdraws = entrant && entrant->client == client;
    tournament_remove_follower(tournament, client);
    if (withdraws && tournament->stage == TOURNAMENT_STAGE(GATHERING)) {
        tournament_remove_entrant(tournament, entrant);
    } else if (withdraws) {
        tournament_set_attendance(tournament, entrant, ENTRANT_LEFT);
        tournament_tables_resign(tournaments, entrant);
    }
    tournament_tables_set_pace(tournaments, tournament);
    tournament_index_note_listing(tournaments, tournament);
    if (tournament->stage == TOURNAMENT_STAGE(GATHERING) && tournament->entrants->len == 0 &&
        client->player == tournament->organiser && tournament->organisers_following == 0)
        tournament_progress_abandon(tournaments, tournament, "Its organiser has left.");
}

static bool check_may(bool may, const Tournament *tournament, Client *client) {
    return may || connection_refuse(client->connection, REFUSAL(DENIED), tournament->code,
                                    "That is for the tournament's organiser, %s, to say.",
                                    tournament->organiser->name);
}

void tournament_requests_start(TournamentIndex *tournaments, Client *client,
                               const Parlor__ClientMessage *message) {
    Tournament *tournament =
        tournament_search(tournaments, client, message->start_tournament->tournament);
    if (!tournament || !check_may(tournament_may_start(tournament, client), tournament, client))
        return;
    bool is_gathering = tournament->stage == TOURNAMENT_STAGE(GATHERING);
    if (is_gathering && tournament_count_present(tournament) < 2) {
        connection_refuse(client->connection, REFUSAL(BAD_REQUEST), tournament->code,
                          "A tournament needs at least two players.");
        return;
    }
    for (int number = (int)tournament->entrants->len - 1; is_gathering && number >= 0; number--)
        if (!tournament_entrant(tournament, number)->client)
            tournament_remove_entrant(tournament, tournament_entrant(tournament, number));
    if (is_gathering)
        tournament_progress_start(tournaments, tournament);
    else
        tournament->is_hurried = tournament_is_between_rounds(tournament);
    tournament_index_note_change(tournaments, tournament);
    tournament_messages_answer(tournament, client, false);
}

void tournament_requests_end(TournamentIndex *tournaments, Client *client,
                             const Parlor__ClientMessage *message) {
    Tournament *tournament =
        tournament_search(tournaments, client, message->end_tournament->tournament);
    if (!tournament || !check_may(client->player == tournament->organiser, tournament, client))
        return;
    tournament_tables_take_results(tournaments);
    tournament_progress_abandon(tournaments, tournament, "Its organiser has ended it.");
    tournament_messages_answer(tournament, client, false);
}
