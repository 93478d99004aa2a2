#include "client/plain/table.h"

#include <signal.h>
#include <unistd.h>

#include "client/core/limits.h"
#include "client/core/own_seats.h"
#include "client/core/wording.h"
#include "client/games/drawings.h"
#include "client/plain/console/input.h"
#include "client/plain/console/output.h"
#include "client/plain/table_commands.h"
#include "common/base/text.h"

enum {
    NOBODY = -1
};

typedef struct {
    PlainCommand *command;
    Link *link;
    TableRequest *request;
    uint32_t request_number;
    char **tournament;
    Opponents *opponents;
    Input *input;
    MatchModel *match; // NULL until we have a place, and so is the next
    OwnSeats *seats;
    const PlainDrawing *drawing;
    Parlor__Table *told_table;
    Parlor__State *told_state;
    SeatSet told_waiting;
    SeatSet steered; // on this tick, so that piped lines get one each
    int asked;       // the seat that the next line is for
    int refusals;    // since the last accepted move
    bool gave_up;    // at the end of the input
    bool offers_rematch;
    TableRequest *rematch; // the latest one that was asked for
} PlainTable;

static void fail(PlainTable *table, const char *why) {
    plain_command_end(table->command, g_error_new_literal(PARLOR_ERROR, ERROR_FAILURE, why));
}

static void resign(PlainTable *table, int seat) {
    seat_session_forfeit(own_seats_session(table->seats, seat), FAULT_RESIGNED, NULL);
}

static void tell_who_is_awaited(PlainTable *table) {
    const MatchModel *match = table->match;
    SeatSet people = match_model_people(match) & match->waiting & ~match->mine;
    if (!people || table->told_waiting || !match->mine || match_model_is_paced(match))
        return;
    table->told_waiting = people;
    g_autofree char *names = wording_seats(match, people);
    say("Waiting for %s.", names);
}

static void ask(PlainTable *table, int seat) {
    const MatchModel *match = table->match;
    bool secret =
        __builtin_popcount(own_seats_due(table->seats)) > 1 && !match_model_is_paced(match);
    table->asked = seat;
    input_want(table->input, secret);
    g_autofree char *question = table->drawing->ask(match, seat, match_model_view(match, seat));
    g_autofree char *named = g_strdup_printf("%s: %s", match->names[seat], question);
    output_prompt(match_model_is_hot_seat(match) ? named : question);
}

// Asks for the next move that is due, if there is one.
static void proceed(PlainTable *table) {
    MatchModel *match = table->match;
    if (!match || table->offers_rematch)
        return;
    if (table_commands_are_open(match) && !input_has_ended(table->input)) {
        table->asked = NOBODY;
        input_want(table->input, false);
        return;
    }
    if (!match->latest)
        input_cancel(table->input);
    if (!match_model_is_settled(match) || table->gave_up)
        return;
    // If a move is refused, the next line belongs to the same seat.
    bool awaits_verdict = own_seats_await_server(table->seats) && !match_model_is_paced(match);
    int seat =
        awaits_verdict ? NOBODY : first_seat_of(own_seats_due(table->seats) & ~table->steered);
    if (seat == NOBODY || (match_model_is_paced(match) && input_has_ended(table->input))) {
        input_cancel(table->input);
        if (!awaits_verdict)
            tell_who_is_awaited(table);
    } else if (seat != table->asked || !input_is_wanted(table->input)) {
        ask(table, seat);
    }
}

// Whether the match would have no future without this process.
static bool depends_on_us(const PlainTable *table) {
    return plain_command_destination(table->command)->local || opponents_count(table->opponents);
}

static void on_end_of_input(PlainTable *table) {
    const MatchModel *match = table->match;
    if (match_model_is_paced(match)) {
        say("The input has ended; the match goes on without your moves.");
    } else if (depends_on_us(table)) {
        table->gave_up = true;
        FOR_EACH_SEAT (seat, match->mine)
            resign(table, seat);
    } else {
        g_autofree char *code =
            text_plain(*match->table->tournament ? match->table->tournament : match->table->match,
                       CODE_LENGTH);
        g_autofree char *why = g_strdup_printf(
            "The input ended while a move was due. For %d seconds, `join %s` takes your seat back.",
            GRACE_MS / 1000, code);
        fail(table, why);
    }
}

static void show_help(const PlainTable *table) {
    g_autofree char *legal = plain_legal_moves(table->match, table->asked);
    say_lines(table->match->game->rules);
    say("Your moves: %s. Also: resign, and say TEXT.", legal);
}

// "up" is one step, and "go up" keeps going.
static void steer(PlainTable *table, int seat, const char *words) {
    bool keeps_going = g_ascii_strncasecmp(words, "go ", strlen("go ")) == 0;
    seat_session_steer(own_seats_session(table->seats, seat),
                       keeps_going ? words + strlen("go ") : words, !keeps_going);
    table->steered |= SEAT_BIT(seat);
}

static void send_chat(const PlainTable *table, const char *typed) {
    g_autofree char *text = text_plain(typed, MAX_CHAT_CHARACTERS);
    Parlor__Chat chat = PARLOR__CHAT__INIT;
    chat.match = table->match->table->match;
    chat.text = text;
    link_send(table->link, &chat.base);
}

static void leave(const PlainTable *table) {
    Parlor__Leave leave = PARLOR__LEAVE__INIT;
    leave.match = table->match->table->match;
    link_send(table->link, &leave.base);
}

static void forget_match(PlainTable *table) {
    g_clear_pointer(&table->seats, own_seats_free);
    g_clear_pointer(&table->told_table, message_free);
    g_clear_pointer(&table->told_state, message_free);
    g_clear_pointer(&table->match, match_model_free);
}

static void play_again(PlainTable *table) {
    TableRequest *again = table_request_for_rematch(table->request, table->match);
    table_request_free(table->rematch);
    table->request = table->rematch = again;
    table->request_number = table_request_send(again, table->link);
    table->offers_rematch = false;
    leave(table);
    forget_match(table);
}

// Such a line is no move.
static void take_other_line(PlainTable *table, const char *line) {
    if (line && g_ascii_strncasecmp(line, "say ", strlen("say ")) == 0) {
        send_chat(table, line + strlen("say "));
        input_want(table->input, false);
    } else if (table->offers_rematch && line && g_ascii_strcasecmp(line, "again") == 0) {
        play_again(table);
    } else if (table->offers_rematch) {
        plain_command_end(table->command, NULL);
    } else if (line) {
        table_commands_take(table->match, table->request, table->link, line);
    }
    proceed(table);
}

static void on_line(void *context, const char *line) {
    PlainTable *table = context;
    int seat = table->asked;
    if (seat == NOBODY) {
        take_other_line(table, line);
        return;
    }
    if (!line) {
        on_end_of_input(table);
        return;
    }
    if (g_str_equal(line, "?") || g_ascii_strcasecmp(line, "help") == 0) {
        show_help(table);
    } else if (g_ascii_strcasecmp(line, "resign") == 0) {
        resign(table, seat);
    } else if (g_ascii_strncasecmp(line, "say ", strlen("say ")) == 0) {
        send_chat(table, line + strlen("say "));
    } else {
        g_autofree char *move = text_plain(line, MAX_MOVE_BYTES / 2);
        if (match_model_is_paced(table->match))
            steer(table, seat, move);
        else
            own_seats_move(table->seats, seat, move);
    }
    proceed(table);
}

static void introduce(const MatchModel *match) {
    g_autofree char *names = wording_seats(match, SEAT_BIT(match->seats) - 1);
    say("%s: %s", match->game->title, names);
    if (match->mine)
        say_lines(match->game->rules);
}

static void on_state(PlainTable *table) {
    const MatchModel *match = table->match;
    const Parlor__State *told = table->told_state;
    if (!match_model_is_settled(match) || (told && told->step == match->latest->step))
        return;
    int seat = match_model_first_seat(match);
    if (!told)
        introduce(match);
    table->drawing->report(match, seat, match_model_view(match, seat),
                           match_model_unwrap(match, told));
    // A rival who moves at their own pace must not make us ask, or say whom we wait for, again.
    bool is_new_turn = !told || told->turn != match_model_state(match, seat)->turn;
    message_free(table->told_state);
    table->told_state = message_copy(match_model_state(match, seat));
    table->steered = 0;
    table->refusals = 0;
    if (is_new_turn && !match_model_is_paced(match)) {
        if (table->told_waiting)
            output_ring_bell();
        table->told_waiting = 0;
        table->asked = NOBODY;
    }
}

static void finish(PlainTable *table) {
    const MatchModel *match = table->match;
    if (match->result && (match->seats > 1 || !match->mine || !table->drawing->part ||
                          fault_from_name(match_model_fault(match, 0)) == FAULT_TIMEOUT))
        plain_show_result(match);
    if (match->result && match->seats > 1 && *match->result->rating_note)
        say("%s", match->result->rating_note);
    if (table->gave_up) {
        fail(table, "The input ended while a move was due, so you resigned.");
        return;
    }
    FOR_EACH_SEAT (seat, match->mine)
        if (table->drawing->part && match_model_view(match, seat))
            table->drawing->part(match, seat, match_model_view(match, seat));
    table->offers_rematch = match->result && !*match->table->tournament && match->mine &&
                            match_model_people(match) & ~match->mine && isatty(STDIN_FILENO) &&
                            !input_has_ended(table->input);
    if (!table->offers_rematch) {
        plain_command_end(table->command, NULL);
        return;
    }
    table->asked = NOBODY;
    say("Type `again` for a rematch, or `quit`.");
    input_want(table->input, false);
}

// One who has resigned need not sit out the others' game, unless our own bots are playing it.
static bool may_walk_away(const PlainTable *table) {
    const MatchModel *match = table->match;
    FOR_EACH_SEAT (seat, match->mine)
        if (fault_from_name(match_model_fault(match, seat)) != FAULT_RESIGNED)
            return false;
    return match->mine && match->seats > 2 && !depends_on_us(table);
}

static void on_table(PlainTable *table) {
    const MatchModel *match = table->match;
    bool has_same_seats = table->told_table && (int)table->told_table->n_seats == match->seats;
    for (int seat = 0; has_same_seats && seat < match->seats; seat++) {
        g_autofree char *change = wording_seat_change(match, table->told_table, seat);
        if (change)
            say("%s", change);
    }
    const char *rating_news = wording_rating_news(table->told_table, match->table);
    if (rating_news && match->seats > 1)
        say("%s", rating_news);
    table_commands_announce(match, table->told_table);
    bool knew_of_rematch = table->told_table && *table->told_table->rematch;
    if (table->offers_rematch && *match->table->rematch && !knew_of_rematch)
        say("A rematch is offered: type `again`.");
    message_free(table->told_table);
    table->told_table = message_copy(match->table);

    GError *error = NULL;
    g_autofree char *cancellation = wording_cancellation(match->table);
    if (match->table->phase == PARLOR__PHASE__CANCELLED)
        fail(table, cancellation);
    else if (!table_request_seat_bots(table->request, match, table->opponents, table->link, &error))
        plain_command_end(table->command, error);
    else if (!match->result && may_walk_away(table))
        finish(table);
}

static void on_error(PlainTable *table, uint32_t request, const Parlor__Error *refusal,
                     SeatReply reply) {
    const char *ending = wording_lost_place(request, refusal);
    if (ending)
        fail(table, ending);
    if (ending || table->gave_up)
        return;
    say("%s", refusal->text);
    if (reply == SEAT_MOVE_REFUSED) {
        table->refusals++;
        table->steered = 0;
    }
    if (table->refusals >= MAX_REFUSALS_IN_A_ROW && !isatty(STDIN_FILENO))
        fail(table, "Too many lines in a row were no legal move.");
}

static void take_place(PlainTable *table, const ServerMessage *answer) {
    if (table->tournament && message_tells_of_tournament(answer)) {
        *table->tournament = g_strdup(answer->error->match);
        plain_command_end(table->command, NULL);
        return;
    }
    GError *error = NULL;
    const MatchModel *match = table->match = match_model_from_answer(answer, &error);
    if (!match) {
        plain_command_end(table->command, error);
        return;
    }
    table->drawing = plain_drawing(match->game);
    table->seats = own_seats_new(table->link, match);
    say("match %s", match->table->match);
    int missing = match_model_open_seats(match) - (int)table->request->bots->len;
    g_autofree char *awaited = wording_awaited(match->table);
    if (*awaited)
        say("Waiting for %s to come.", awaited);
    else if (missing > 0)
        say("Waiting for %d more player%s, who can type: parlor --server %s join %s", missing,
            wording_plural(missing), link_address(table->link), match->table->match);
    on_table(table);
    proceed(table);
}

static void on_message(void *context, const ServerMessage *message) {
    PlainTable *table = context;
    if (!table->match) {
        if (message->request == table->request_number)
            take_place(table, message);
        return;
    }
    MatchChange change = match_model_take(table->match, message);
    SeatReply reply = own_seats_take(table->seats, message, NULL);
    if (change == CHANGE_TABLE)
        on_table(table);
    else if (change == CHANGE_STATE)
        on_state(table);
    else if (change == CHANGE_RESULT)
        finish(table);
    else if (change == CHANGE_CHAT)
        say("<%s> %s", message->said->name, message->said->text);
    else if (MESSAGE_IS(message, ERROR))
        on_error(table, message->request, message->error, reply);
    proceed(table);
}

static void on_connection(void *context, bool up) {
    PlainTable *table = context;
    if (!table->match) {
        fail(table, "The connection to the server was lost before it answered.");
        return;
    }
    input_cancel(table->input);
    if (up) {
        own_seats_reconnected(table->seats, table->link);
        say("Reconnected.");
    }
}

static void on_interrupted(void *context, int signal_number) {
    PlainTable *table = context;
    const MatchModel *match = table->match;
    bool tired_of_waiting = match && !match->latest && signal_number == SIGINT;
    if (match && (depends_on_us(table) || tired_of_waiting))
        leave(table);
}

static void on_bot_failed(void *context, const char *code G_GNUC_UNUSED, const char *why) {
    PlainTable *table = context;
    if (!table->match || table->match->table->phase != PARLOR__PHASE__WAITING) {
        say("%s", why);
        return;
    }
    leave(table);
    int status = opponents_failure_code(table->opponents);
    plain_command_end(table->command, g_error_new_literal(PARLOR_ERROR, status, why));
}

bool plain_table_run(PlainCommand *command, TableRequest *request, char **tournament,
                     GError **error) {
    static const PlainCommandHandlers handlers = {on_message, on_connection, on_interrupted};
    PlainTable table = {.command = command,
                        .link = plain_command_link(command),
                        .request = request,
                        .tournament = tournament,
                        .asked = NOBODY};
    table.opponents = opponents_new(plain_command_loop(command), true, on_bot_failed, &table);
    table.input = input_new(plain_command_loop(command), on_line, &table);
    if (request->settings && isatty(STDIN_FILENO))
        table_request_allow_countdown(request->settings);
    table.request_number = table_request_send(request, table.link);
    bool finished = plain_command_run(command, &handlers, &table, error);

    forget_match(&table);
    table_request_free(table.rematch);
    input_free(table.input);
    opponents_free(table.opponents);
    return finished;
}
