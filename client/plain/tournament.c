// A tournament in plain mode: its news line by line, and each of our games in turn.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/plain/console/input.h"
#include "client/plain/console/output.h"
#include "client/plain/plain.h"
#include "client/plain/standings.h"
#include "client/plain/table.h"

typedef struct {
    PlainCommand *command;
    Link *link;
    TournamentRequest *request;
    uint32_t request_number;
    Opponents *opponents;
    Input *input;
    Parlor__Tournament *latest; // NULL until the server has answered
    char *told_round, *told_state, *told_note, *told_prompt;
    uint32_t told_entrants;
    TableRequest *table;           // the match to go to, or where we are
    char visited[CODE_LENGTH + 1]; // the latest that we were taken to
    bool is_at_table, has_said_go, has_left;
    GError *error;
} PlainTournament;

static void fail(PlainTournament *plain, GError *error) {
    if (plain->error)
        g_error_free(error);
    else
        plain->error = error;
    plain_command_end(plain->command, NULL);
}

static void go_to_table(PlainTournament *plain, TableRequest *table) {
    plain->table = table;
    plain_command_end(plain->command, NULL);
}

// Takes the text. False if it is the same as last time.
static bool is_news(char **told, char *text) {
    bool has_changed = g_strcmp0(*told, text) != 0;
    g_free(*told);
    *told = text;
    return has_changed;
}

static void tell_round(PlainTournament *plain) {
    const Parlor__Tournament *now = plain->latest;
    const Parlor__TournamentPairing *open = tournament_wire_open_pairing(now);
    bool is_heats = tournament_view_is_heats(now), is_over = tournament_wire_is_over(now);
    // A knockout may replay a round's ties, and the notes tell those games apart.
    if (!is_news(&plain->told_round, g_strdup_printf("%u %d %d %s", now->round, !open, is_over,
                                                     open ? open->note : "")))
        return;
    if (!open && !is_heats)
        plain_standings_print_pairings(now);
    if (tournament_view_has_results(now) && (is_heats ? open || is_over : !open))
        plain_standings_print(now);
    if (open || is_over)
        say("%s.", now->heading);
    if (open)
        plain_standings_print_pairings(now);
}

static void tell_news(PlainTournament *plain) {
    const Parlor__Tournament *now = plain->latest;
    if (now->stage != TOURNAMENT_STAGE(GATHERING)) {
        tell_round(plain);
    } else if (now->entrants != plain->told_entrants) {
        g_autoptr(GString) names = g_string_new("");
        for (size_t place = 0; place < MIN(now->n_standings, MAX_SEATS); place++)
            g_string_append_printf(names, "%s%s", place ? ", " : ": ", now->standings[place]->name);
        say("%u entered%s%s", plain->told_entrants = now->entrants, names->str,
            now->entrants > MAX_SEATS ? ", ..." : "");
    }
    if (is_news(&plain->told_note, g_strdup(now->note)) && *now->note)
        say("%s", now->note);
    const char *state = tournament_view_own_state(now);
    if (is_news(&plain->told_state, g_strdup(state)) && *state)
        say("%s%s", state,
            isatty(STDIN_FILENO) ? " Type help to see what you can do meanwhile." : "");
}

static bool awaits_go(const PlainTournament *plain) {
    const Parlor__Tournament *now = plain->latest;
    if (plain->request->kind == TOURNAMENT_PRESENT)
        return tournament_wire_planned_heat(now) && !plain->has_said_go;
    return now->stage == TOURNAMENT_STAGE(GATHERING) && now->may_start && !now->players &&
           !plain->has_said_go &&
           (int)now->entrants >= MAX(2, tournament_request_own_players(plain->request));
}

// A script's lines are its moves, so between games they are left unread, but for its "go".
static void want_input(PlainTournament *plain) {
    bool is_typed = isatty(STDIN_FILENO) && plain->request->kind != TOURNAMENT_PRESENT;
    bool is_free = is_typed || (!plain->latest->playing && plain->latest->players);
    if (awaits_go(plain) && is_news(&plain->told_prompt, g_strdup(plain->latest->heading)))
        say("Type go to start.");
    if (awaits_go(plain) || (is_free && !input_has_ended(plain->input)))
        input_want(plain->input, false);
    else
        input_cancel(plain->input);
}

// Our own match, or on a stage the heat that is on; NULL if we have been there.
static const char *due_match(const PlainTournament *plain) {
    const Parlor__TournamentPairing *heat = tournament_wire_open_pairing(plain->latest);
    const char *match =
        plain->request->kind == TOURNAMENT_PRESENT && heat ? heat->match : plain->latest->match;
    return *match && !g_str_equal(match, plain->visited) ? match : NULL;
}

static void proceed(PlainTournament *plain) {
    tell_news(plain);
    const char *match = due_match(plain);
    if (match) {
        g_strlcpy(plain->visited, match, sizeof plain->visited);
        go_to_table(plain, plain->latest->playing ? table_request_to_join(match)
                                                  : table_request_to_watch(match));
    } else if (tournament_wire_is_over(plain->latest)) {
        plain_command_end(plain->command, NULL);
    } else {
        want_input(plain);
    }
}

static void watch_table(PlainTournament *plain, const char *number) {
    const Parlor__TournamentPairing *pairing =
        *number ? plain_standings_pairing(plain->latest, (int)strtol(number, NULL, 10))
                : tournament_wire_open_pairing(plain->latest);
    if (pairing && *pairing->match && !pairing->decided)
        go_to_table(plain, table_request_to_watch(pairing->match));
    else
        say("No game is being played there.");
}

static void say_go(PlainTournament *plain) {
    GError *error = NULL;
    plain->has_said_go = true;
    tournament_request_start(plain->request, plain->link, &error);
    if (error)
        fail(plain, error);
}

static void on_line(void *context, const char *typed) {
    PlainTournament *plain = context;
    g_autofree char *line = typed ? g_ascii_strdown(typed, -1) : NULL;
    if (!line) {
        if (awaits_go(plain))
            fail(plain, g_error_new_literal(PARLOR_ERROR, ERROR_FAILURE,
                                            "The input ended before it said go. With --players N, "
                                            "a tournament starts by itself."));
        return;
    }
    if (g_str_equal(line, "go") || g_str_equal(line, "start")) {
        say_go(plain);
    } else if (g_str_has_prefix(line, "watch")) {
        watch_table(plain, line + strlen("watch"));
    } else if (g_str_equal(line, "standings")) {
        plain_standings_print(plain->latest);
    } else if (g_str_equal(line, "back")) {
        plain->request->kind = TOURNAMENT_ENTER;
        tournament_request_send(plain->request, plain->link);
    } else if (g_str_equal(line, "end")) {
        tournament_request_end(plain->request, plain->link);
    } else if (g_str_equal(line, "leave") || g_str_equal(line, "quit")) {
        tournament_request_leave(plain->request, plain->link);
        plain->has_left = true;
        plain_command_end(plain->command, NULL);
    } else {
        say("You can type: standings, watch [TABLE], back (to play again), leave%s.",
            plain->latest->may_end ? ", go, end" : "");
    }
    if (!plain->table && !plain->has_left)
        want_input(plain);
}

static void take_first_answer(PlainTournament *plain, const Parlor__Tournament *answer) {
    GError *error = NULL;
    if (!tournament_request_take_answer(plain->request, answer, plain->opponents, plain->link,
                                        &error))
        fail(plain, error);
    say("tournament %s", answer->tournament);
    say("%s", answer->title);
    if (answer->open && !destination_is_private(plain_command_destination(plain->command)))
        say("Others enter with: parlor --server %s join %s", link_address(plain->link),
            answer->tournament);
}

static void take_tournament(PlainTournament *plain, const Parlor__Tournament *tournament) {
    if (!plain->latest)
        take_first_answer(plain, tournament);
    if (!g_str_equal(tournament->tournament, plain->request->code))
        return;
    plain->has_said_go &= plain->latest && plain->latest->round == tournament->round;
    message_free(plain->latest);
    plain->latest = message_copy(tournament);
    if (!plain->table && !plain->has_left)
        proceed(plain);
    else if (plain->table && plain->is_at_table && plain->table->kind == REQUEST_WATCH &&
             *tournament->match)
        plain_command_end(plain->command, NULL); // our own game comes first
}

static void take_error(PlainTournament *plain, const ServerMessage *message) {
    const Parlor__Error *refusal = message->error;
    bool is_answer = !plain->latest && message->request == plain->request_number;
    bool ends_place = !message->request && g_strcmp0(refusal->match, plain->request->code) == 0;
    GError *error = NULL;
    if (is_answer && refusal->code == PARLOR__ERROR__CODE__MATCH_FULL) {
        say("%s", refusal->text);
        plain->request->kind = TOURNAMENT_WATCH;
        plain->request_number = tournament_request_send(plain->request, plain->link);
    } else if (is_answer || ends_place) {
        message_unexpected(message, &error);
        fail(plain, error);
    } else if (!plain->table && plain->latest) {
        say("%s", refusal->text);
        plain->has_said_go = false;
        want_input(plain);
    }
}

static void observe(void *context, const ServerMessage *message) {
    if (MESSAGE_IS(message, TOURNAMENT))
        take_tournament(context, message->tournament);
    else if (MESSAGE_IS(message, ERROR))
        take_error(context, message);
}

static void on_connection(void *context, bool up) {
    PlainTournament *plain = context;
    if (!plain->latest)
        fail(plain,
             g_error_new_literal(PARLOR_ERROR, ERROR_FAILURE,
                                 "The connection to the server was lost before it answered."));
    else if (up)
        say("Reconnected.");
}

static void on_bot_failed(void *context, const char *code G_GNUC_UNUSED, const char *why) {
    PlainTournament *plain = context;
    if (plain->latest->stage == TOURNAMENT_STAGE(GATHERING))
        fail(plain,
             g_error_new_literal(PARLOR_ERROR, (int)opponents_failure_code(plain->opponents), why));
    else
        say("%s", why);
}

static bool visit_table(PlainTournament *plain, GError **error) {
    input_cancel(plain->input);
    plain->is_at_table = true;
    bool went_well = plain_table_run(plain->command, plain->table, NULL, error);
    plain->is_at_table = false;
    Parlor__Leave leave = PARLOR__LEAVE__INIT;
    leave.match = plain->table->code;
    if (went_well)
        link_send(plain->link, &leave.base);
    g_clear_pointer(&plain->table, table_request_free);
    if (went_well && !plain->error)
        proceed(plain);
    return went_well;
}

static bool is_done(const PlainTournament *plain) {
    return plain->error || plain->has_left ||
           (!plain->table && plain->latest && tournament_wire_is_over(plain->latest));
}

// Otherwise `parlor join` takes the place back.
static void give_up(const PlainTournament *plain) {
    const Parlor__Tournament *now = plain->latest;
    bool is_gathering = now->stage == TOURNAMENT_STAGE(GATHERING);
    if (now->may_end &&
        (plain_command_destination(plain->command)->local ||
         (is_gathering && (int)now->entrants <= tournament_request_own_players(plain->request))))
        tournament_request_end(plain->request, plain->link);
    else if (is_gathering)
        tournament_request_leave(plain->request, plain->link);
}

static bool follow_tournament(PlainCommand *command, TournamentRequest *request, GError **error) {
    static const PlainCommandHandlers handlers = {.connection = on_connection};
    PlainTournament plain = {
        .command = command, .link = plain_command_link(command), .request = request};
    plain.opponents = opponents_new(plain_command_loop(command), true, on_bot_failed, &plain);
    plain.input = input_new(plain_command_loop(command), on_line, &plain);
    plain_command_observe(command, observe, &plain);
    plain.request_number = tournament_request_send(request, plain.link);
    bool is_well = true;
    while (is_well && !is_done(&plain))
        is_well = plain.table ? visit_table(&plain, error)
                              : plain_command_run(command, &handlers, &plain, error);
    plain_command_observe(command, NULL, NULL);
    if (plain.latest && !tournament_wire_is_over(plain.latest) && !plain.has_left)
        give_up(&plain);
    if (is_well && plain.error) {
        g_propagate_error(error, g_steal_pointer(&plain.error));
        is_well = false;
    }

    g_clear_error(&plain.error);
    table_request_free(plain.table);
    input_free(plain.input);
    opponents_free(plain.opponents);
    message_free(plain.latest);
    char *texts[] = {plain.told_round, plain.told_state, plain.told_note, plain.told_prompt};
    for (size_t index = 0; index < G_N_ELEMENTS(texts); index++)
        g_free(texts[index]);
    return is_well && output_flush(error);
}

bool plain_tournament(TournamentRequest *request, GError **error) {
    CommandRole role = request->kind == TOURNAMENT_PRESENT ? COMMAND_VISITOR : COMMAND_PLAYER;
    g_autoptr(PlainCommand) command =
        plain_command_open(destination_from_options(error), role, error);
    return command && follow_tournament(command, request, error);
}

bool plain_match(TableRequest *request, GError **error) {
    bool watches = request->kind == REQUEST_WATCH;
    g_autoptr(PlainCommand) command = plain_command_open(
        destination_from_options(error), watches ? COMMAND_VISITOR : COMMAND_PLAYER, error);
    g_autofree char *code = NULL;
    if (!command || !plain_table_run(command, request, &code, error))
        return false;
    g_autoptr(TournamentRequest) tournament =
        code ? tournament_request_new(watches ? TOURNAMENT_WATCH : TOURNAMENT_ENTER, code) : NULL;
    return !tournament || follow_tournament(command, tournament, error);
}
