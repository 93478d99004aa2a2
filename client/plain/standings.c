#include "client/plain/standings.h"

#include "client/plain/command.h"
#include "client/plain/console/output.h"
#include "client/plain/plain.h"
#include "common/base/message_json.h"

void plain_standings_print(const Parlor__Tournament *tournament) {
    bool has_tie_breaks = tournament_view_has_tie_breaks(tournament);
    TextTable *table = text_table_new("rank", "name", tournament->figure_name, "games",
                                      has_tie_breaks ? "tie-break" : NULL, NULL);
    for (size_t place = 0; place < tournament->n_standings; place++) {
        const Parlor__TournamentStanding *standing = tournament->standings[place];
        g_autofree char *tie_break = tournament_view_points(standing->tie_break);
        text_table_add(table, "%u", standing->rank);
        text_table_add(table, *standing->status ? "%s (%s)" : "%s%s", standing->name,
                       standing->status);
        text_table_add(table, "%s", standing->figure);
        text_table_add(table, "%u", standing->games);
        if (has_tie_breaks)
            text_table_add(table, "%s", tie_break);
    }
    text_table_print_and_free(table);
    if (tournament->n_standings < tournament->entrants)
        say("`parlor standings %s` lists all %u.", tournament->tournament, tournament->entrants);
}

const Parlor__TournamentPairing *plain_standings_pairing(const Parlor__Tournament *tournament,
                                                         int number) {
    for (size_t index = 0; index < tournament->n_pairings; index++)
        if (tournament->pairings[index]->round == tournament->round && --number == 0)
            return tournament->pairings[index];
    return NULL;
}

void plain_standings_print_pairings(const Parlor__Tournament *tournament) {
    const Parlor__TournamentPairing *pairing;
    for (int number = 1; (pairing = plain_standings_pairing(tournament, number)); number++) {
        g_autofree char *text = tournament_view_pairing(pairing);
        say("Table %d: %s", number, text);
    }
}

static void print_json(const Parlor__Tournament *tournament) {
    g_autoptr(GString) json = g_string_new("");
    g_string_printf(json, "{\"over\":%s,\"standings\":[",
                    tournament_wire_is_over(tournament) ? "true" : "false");
    for (size_t place = 0; place < tournament->n_standings; place++) {
        g_string_append(json, place ? "," : "");
        message_json_append(&tournament->standings[place]->base, json);
    }
    g_string_append(json, "],\"pairings\":[");
    for (size_t index = 0; index < tournament->n_pairings; index++) {
        g_string_append(json, index ? "," : "");
        message_json_append(&tournament->pairings[index]->base, json);
    }
    g_string_append(json, "],\"heading\":");
    message_json_append_text(tournament->heading, json);
    say("%s,\"round\":%u,\"rounds\":%u,\"ended_early\":%s}", json->str, tournament->round,
        tournament->rounds, tournament->stage == TOURNAMENT_STAGE(ABANDONED) ? "true" : "false");
}

bool plain_standings(const char *code, bool json, GError **error) {
    g_autoptr(PlainCommand) command =
        plain_command_open(destination_from_options(error), COMMAND_VISITOR, error);
    if (!command)
        return false;
    g_autofree char *valid_code = g_utf8_make_valid(code, -1);
    Parlor__GetTournament get = PARLOR__GET_TOURNAMENT__INIT;
    get.tournament = valid_code;
    g_autoptr(ServerMessage) answer =
        plain_command_answer(command, link_request(plain_command_link(command), &get.base),
                             PARLOR__SERVER_MESSAGE__BODY_TOURNAMENT, error);
    if (!answer)
        return false;
    const Parlor__Tournament *tournament = answer->tournament;
    if (json) {
        print_json(tournament);
    } else {
        say("%s", tournament->title);
        plain_standings_print(tournament);
        say("%s.%s%s", tournament->heading, *tournament->note ? " " : "", tournament->note);
    }
    return output_flush(error);
}
