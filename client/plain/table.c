#include "client/plain/table.h"

#include <signal.h>
#include <unistd.h>

#include "client/core/limits.h"
#include "client/core/wording.h"
#include "client/games/drawings.h"
#include "client/plain/console/output.h"
#include "client/plain/table/move_prompt.h"
#include "client/plain/table/table_commands.h"
#include "client/plain/table/table_report.h"
#include "common/base/text.h"

typedef struct {
    PlainCommand *command;
    Link *link;
    TableRequest *request;
    uint32_t request_number;
    char **tournament;
    Opponents *opponents;
    Input *input;
    MatchModel *match; // NULL until we have a place, and the next three are unset until then
    OwnSeats *seats;
    TableReport report;
    MovePrompt prompt;
    bool gave_up; // at the end of the input
    bool offers_rematch;
    TableRequest *rematch; // the latest one that was asked for
} PlainTable;

static void fail(PlainTable *table, const char *why) {
    plain_command_end(table->command, g_error_new_literal(PARLOR_ERROR, ERROR_FAILURE, why));
}

// Asks for a command or the next move, if either is due.
static void proceed(PlainTable *table) {
    MatchModel *match = table->match;
    if (!match || table->offers_rematch)
        return;
    if (table_commands_are_open(match) && !input_has_ended(table->input)) {
        move_prompt_ask_for_command(&table->prompt);
        return;
    }
    if (!match->latest)
        input_cancel(table->input);
    if (match_model_is_settled(match) && !table->gave_up)
        move_prompt_ask(&table->prompt);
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
        move_prompt_resign_all(&table->prompt);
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
    table_report_clear(&table->report);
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

static void on_line(void *context, const char *line) {
    PlainTable *table = context;
    bool is_move_due = table->prompt.asked != NOBODY;
    if (is_move_due && !line) {
        on_end_of_input(table);
        return;
    }
    if (line && g_ascii_strncasecmp(line, "say ", strlen("say ")) == 0) {
        send_chat(table, line + strlen("say "));
        if (!is_move_due)
            move_prompt_ask_for_command(&table->prompt);
    } else if (is_move_due) {
        move_prompt_take_line(&table->prompt, line);
    } else if (table->offers_rematch && line && g_ascii_strcasecmp(line, "again") == 0) {
        play_again(table);
    } else if (table->offers_rematch) {
        plain_command_end(table->command, NULL);
    } else if (line) {
        table_commands_take(table->match, table->request, table->link, line);
    }
    proceed(table);
}

static void on_state(PlainTable *table) {
    StepNews news = table_report_step(&table->report);
    if (news != STEP_TOLD_ALREADY)
        move_prompt_note_step(&table->prompt, news == STEP_OF_NEW_TURN);
}

static void finish(PlainTable *table) {
    const MatchModel *match = table->match;
    table_report_result(&table->report);
    if (table->gave_up) {
        fail(table, "The input ended while a move was due, so you resigned.");
        return;
    }
    table_report_parting(&table->report);
    table->offers_rematch = match->result && !*match->table->tournament && match->mine &&
                            match_model_people(match) & ~match->mine && isatty(STDIN_FILENO) &&
                            !input_has_ended(table->input);
    if (!table->offers_rematch) {
        plain_command_end(table->command, NULL);
        return;
    }
    say("Type `again` for a rematch, or `quit`.");
    move_prompt_ask_for_command(&table->prompt);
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
    const Parlor__Table *told = table->report.told_table;
    bool knew_of_rematch = told && *told->rematch;
    if (table->offers_rematch && *match->table->rematch && !knew_of_rematch)
        say("A rematch is offered: type `again`.");
    table_report_table(&table->report);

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
    if (reply == SEAT_MOVE_REFUSED)
        move_prompt_note_refusal(&table->prompt);
    if (table->prompt.refusals >= MAX_REFUSALS_IN_A_ROW && !isatty(STDIN_FILENO))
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
    const PlainDrawing *drawing = plain_drawing(match->game);
    table->seats = own_seats_new(table->link, match);
    table->report = (TableReport){.match = match, .drawing = drawing};
    table->prompt = (MovePrompt){.match = match,
                                 .drawing = drawing,
                                 .seats = table->seats,
                                 .input = table->input,
                                 .asked = NOBODY};
    table_report_place(&table->report, table->request, table->link);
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
                        .prompt.asked = NOBODY};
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
