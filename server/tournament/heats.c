#include "server/tournament/heats.h"

#include "server/lobby/match_creation.h"
#include "server/match/lifecycle.h"
#include "server/tournament/tournament_messages.h"
#include "server/tournament/tournament_tables.h"

// NULL after a refusal.
static Tournament *find_own_heats(TournamentIndex *tournaments, Client *client, const char *code) {
    Tournament *tournament = tournament_index_find(tournaments, code);
    if (tournament && !tournament->format && !tournament_is_over(tournament) &&
        tournament->organiser == client->player)
        return tournament;
    connection_refuse(client->connection, REFUSAL(NO_SUCH_MATCH), NULL,
                      "You organise no heats with that code.");
    return NULL;
}

static const Game *game_of(const Tournament *tournament) {
    return settings_game(tournament_game_of_round(tournament, 1));
}

static bool is_sound(const Tournament *tournament, const Parlor__PlanHeat *plan) {
    if (!game_check_seats(game_of(tournament), (int)MIN(plan->n_entrants, G_MAXINT), NULL))
        return false;
    for (size_t seat = 0; seat < plan->n_entrants; seat++) {
        if (plan->entrants[seat] >= tournament->entrants->len)
            return false;
        for (size_t other = 0; other < seat; other++)
            if (plan->entrants[other] == plan->entrants[seat])
                return false;
    }
    bool has_ceiling = plan->ceiling >= 1 && plan->ceiling < G_MAXINT;
    return (has_ceiling || (plan->ceiling == 0 && !tournament->plan->by_share)) &&
           MAX(plan->map, plan->deal) < (uint32_t)tournament->crosstable.length;
}

void heats_plan(TournamentIndex *tournaments, Client *client,
                const Parlor__ClientMessage *message) {
    const Parlor__PlanHeat *plan = message->plan_heat;
    tournament_tables_take_results(tournaments);
    Tournament *tournament = find_own_heats(tournaments, client, plan->tournament);
    if (!tournament)
        return;
    int round = tournament_is_between_rounds(tournament) ? tournament_present_round(tournament) : 0;
    if (round == 0 || !is_sound(tournament, plan)) {
        connection_refuse(client->connection, REFUSAL(BAD_REQUEST), tournament->code,
                          round ? "That heat does not fit the tournament's finalists and game."
                                : "No heat is due: one is planned already, or all are played.");
        return;
    }
    Pairing *heat = crosstable_add(&tournament->crosstable, round, 0, (int)plan->n_entrants, 0);
    heat->map = (int)plan->map;
    heat->ceiling = plan->ceiling;
    heat->deal = (int)plan->deal;
    for (int seat = 0; seat < heat->seat_count; seat++)
        heat->seats[seat] = (SeatResult){.entrant = (int)plan->entrants[seat],
                                         .fills_in = plan->fill_ins & SEAT_BIT(seat)};
    tournament_note_pairing(tournament, tournament->next_to_seat);
    tournament_index_note_listing(tournaments, tournament);
    tournament_messages_answer(tournament, client, false);
}

static bool is_planned(const Tournament *tournament, const Parlor__Create *create) {
    const Crosstable *table = &tournament->crosstable;
    for (size_t seat = 0; seat < create->n_seats; seat++)
        if (!create->seats[seat]->mine && !*create->seats[seat]->bot)
            return false;
    return tournament->next_to_seat < table->pairings->len &&
           crosstable_pairing(table, tournament->next_to_seat)->seat_count ==
               (int)create->n_seats &&
           g_ascii_strcasecmp(create->game, game_of(tournament)->name) == 0;
}

void heats_create_match(TournamentIndex *tournaments, Client *client,
                        const Parlor__ClientMessage *message) {
    Tournament *tournament = find_own_heats(tournaments, client, message->create->tournament);
    if (!tournament)
        return;
    if (!is_planned(tournament, message->create)) {
        connection_refuse(client->connection, REFUSAL(BAD_REQUEST), tournament->code,
                          "That match is not the planned heat, with all its seats given.");
        return;
    }
    Match *match = match_creation_make(tournaments->matches, client, message->create);
    if (!match)
        return;
    tournament_tables_attach(tournament, tournament->next_to_seat, match);
    tournament_note_pairing(tournament, tournament->next_to_seat++);
    tournament_index_note_change(tournaments, tournament);
    lifecycle_start_if_full(tournaments->matches, match, client);
}
