// One match in plain mode, from asking for a place to the result.
#include <signal.h>
#include <unistd.h>

#include "client/core/limits.h"
#include "client/core/wording.h"
#include "client/games/drawings.h"
#include "client/plain/console/input.h"
#include "client/plain/console/output.h"
#include "client/plain/plain.h"
#include "client/plain/session.h"
#include "common/base/text.h"

enum {
    NOBODY = -1
};

typedef struct {
    Session *session;
    Link *link;
    TableRequest *wish;
    uint32_t table_request_request;
    Opponents *opponents;
    Input *input;
    MatchModel *match; // NULL until we have a place
    const PlainDrawing *drawing;
    Parlor__Table *told_table;
    Parlor__State *told_state;
    SeatSet told_waiting;
    int asked;                         // the seat that the next line is for
    uint32_t move_requests[MAX_SEATS]; // to know whose move a refusal is about
    char *unconfirmed[MAX_SEATS];      // sent for the present turn; a reconnection sends it again
    int refusals;                      // since the last accepted move
    bool gave_up;                      // at the end of the input
} Sitting;

static void fail(Sitting *sitting, const char *why) {
    session_end(sitting->session, g_error_new_literal(PARLOR_ERROR, ERROR_FAILURE, why));
}

static void send_move(Sitting *sitting, int seat) {
    Parlor__Move move = PARLOR__MOVE__INIT;
    move.match = sitting->match->table->match;
    move.seat = (uint32_t)seat;
    move.turn = match_model_state(sitting->match, seat)->turn;
    move.move = sitting->unconfirmed[seat];
    sitting->move_requests[seat] = link_request(sitting->link, &move.base);
    match_model_mark_sent(sitting->match, seat, true);
}

static void resign(Sitting *sitting, int seat) {
    Parlor__Forfeit forfeit = PARLOR__FORFEIT__INIT;
    forfeit.match = sitting->match->table->match;
    forfeit.seat = (uint32_t)seat;
    link_send(sitting->link, &forfeit.base);
    match_model_mark_sent(sitting->match, seat, true);
}

static void tell_who_is_awaited(Sitting *sitting) {
    const MatchModel *match = sitting->match;
    SeatSet people = match_model_people(match) & match->waiting & ~match->mine;
    if (!people || sitting->told_waiting || !match->mine || match_model_is_paced(match))
        return;
    sitting->told_waiting = people;
    g_autofree char *names = wording_seats(match, people);
    say("Waiting for %s.", names);
}

static void ask(Sitting *sitting, int seat) {
    const MatchModel *match = sitting->match;
    bool secret = __builtin_popcount(match_model_due(match)) > 1 && !match_model_is_paced(match);
    sitting->asked = seat;
    input_want(sitting->input, secret);
    g_autofree char *question = sitting->drawing->ask(match, seat, match_model_view(match, seat));
    g_autofree char *named = g_strdup_printf("%s: %s", match->names[seat], question);
    output_prompt(match_model_is_hot_seat(match) ? named : question);
}

// Asks for the next move that is due, if there is one.
static void proceed(Sitting *sitting) {
    MatchModel *match = sitting->match;
    if (!match_model_is_settled(match) || sitting->gave_up)
        return;
    FOR_EACH_SEAT (seat, match->mine)
        if (match_model_due(match) & SEAT_BIT(seat) && sitting->unconfirmed[seat])
            send_move(sitting, seat);
    // If a move is refused, the next line belongs to the same seat.
    bool awaits_verdict = match->sent & match->waiting && !match_model_is_paced(match);
    int seat = awaits_verdict ? NOBODY : first_seat_of(match_model_due(match));
    if (seat == NOBODY || (match_model_is_paced(match) && input_has_ended(sitting->input))) {
        input_cancel(sitting->input);
        if (!awaits_verdict)
            tell_who_is_awaited(sitting);
    } else if (seat != sitting->asked || !input_is_wanted(sitting->input)) {
        ask(sitting, seat);
    }
}

// Whether the match would have no future without this process.
static bool depends_on_us(const Sitting *sitting) {
    return session_destination(sitting->session)->local || opponents_count(sitting->opponents);
}

static void on_end_of_input(Sitting *sitting) {
    const MatchModel *match = sitting->match;
    if (match_model_is_paced(match)) {
        say("The input has ended; the match goes on without your moves.");
    } else if (depends_on_us(sitting)) {
        sitting->gave_up = true;
        FOR_EACH_SEAT (seat, match->mine)
            resign(sitting, seat);
    } else {
        g_autofree char *code = text_plain(match->table->match, CODE_LENGTH);
        g_autofree char *why = g_strdup_printf(
            "The input ended while a move was due. For %d seconds, `join %s` takes your seat back.",
            GRACE_MS / 1000, code);
        fail(sitting, why);
    }
}

static void show_help(const Sitting *sitting) {
    g_autofree char *legal = plain_legal_moves(sitting->match, sitting->asked);
    say_lines(sitting->match->game->rules);
    say("Your moves: %s. Also: resign, and say TEXT.", legal);
}

static void on_line(void *context, const char *line) {
    Sitting *sitting = context;
    int seat = sitting->asked;
    if (!line) {
        on_end_of_input(sitting);
        return;
    }
    if (g_str_equal(line, "?") || g_ascii_strcasecmp(line, "help") == 0) {
        show_help(sitting);
    } else if (g_ascii_strcasecmp(line, "resign") == 0) {
        resign(sitting, seat);
    } else if (g_ascii_strncasecmp(line, "say ", strlen("say ")) == 0) {
        g_autofree char *text = text_plain(line + strlen("say "), MAX_CHAT_CHARACTERS);
        Parlor__Chat chat = PARLOR__CHAT__INIT;
        chat.match = sitting->match->table->match;
        chat.text = text;
        link_send(sitting->link, &chat.base);
    } else {
        g_free(sitting->unconfirmed[seat]);
        sitting->unconfirmed[seat] = text_plain(line, MAX_MOVE_BYTES / 2);
        send_move(sitting, seat);
    }
    proceed(sitting);
}

static void introduce(const MatchModel *match) {
    g_autofree char *names = wording_seats(match, SEAT_BIT(match->seats) - 1);
    say("%s: %s", match->game->title, names);
    if (match->table->seed_chosen)
        say(SEED_WAS_CHOSEN);
    if (match->mine)
        say_lines(match->game->rules);
}

static void on_state(Sitting *sitting, const Parlor__State *arrived) {
    const MatchModel *match = sitting->match;
    const Parlor__State *told = sitting->told_state;
    if (arrived->seat != SPECTATOR && (!told || told->step != arrived->step))
        g_clear_pointer(&sitting->unconfirmed[arrived->seat], g_free);
    if (!match_model_is_settled(match) || (told && told->step == match->latest->step))
        return;
    int seat = match_model_first_seat(match);
    if (!told)
        introduce(match);
    sitting->drawing->report(match, seat, match_model_view(match, seat),
                             match_model_unwrap(match, told));
    message_free(sitting->told_state);
    sitting->told_state = message_copy(match_model_state(match, seat));
    sitting->told_waiting = 0;
    sitting->refusals = 0;
    if (!match_model_is_paced(match))
        sitting->asked = NOBODY;
}

static void finish(Sitting *sitting) {
    const MatchModel *match = sitting->match;
    if (match->result && (match->seats > 1 || !match->mine || !sitting->drawing->part ||
                          fault_from_name(match_model_fault(match, 0)) == FAULT_TIMEOUT))
        plain_show_result(match);
    if (sitting->gave_up) {
        fail(sitting, "The input ended while a move was due, so you resigned.");
        return;
    }
    FOR_EACH_SEAT (seat, match->mine)
        if (sitting->drawing->part && match_model_view(match, seat))
            sitting->drawing->part(match, seat, match_model_view(match, seat));
    session_end(sitting->session, NULL);
}

// One who has resigned need not sit out the others' game, unless our own bots are playing it.
static bool may_walk_away(const Sitting *sitting) {
    const MatchModel *match = sitting->match;
    FOR_EACH_SEAT (seat, match->mine)
        if (fault_from_name(match_model_fault(match, seat)) != FAULT_RESIGNED)
            return false;
    return match->mine && match->seats > 2 && !depends_on_us(sitting);
}

static void on_table(Sitting *sitting) {
    const MatchModel *match = sitting->match;
    for (int seat = 0; sitting->told_table && seat < match->seats; seat++) {
        g_autofree char *change = wording_seat_change(
            sitting->told_table->seats[seat], match->table->seats[seat], match->names[seat]);
        if (change)
            say("%s", change);
    }
    message_free(sitting->told_table);
    sitting->told_table = message_copy(match->table);

    GError *error = NULL;
    if (match->table->phase == PARLOR__PHASE__CANCELLED)
        fail(sitting, MATCH_WAS_CANCELLED);
    else if (!table_request_seat_bots(sitting->wish, match, sitting->opponents, sitting->link,
                                      &error))
        session_end(sitting->session, error);
    else if (may_walk_away(sitting))
        finish(sitting);
}

static void on_error(Sitting *sitting, uint32_t request, const Parlor__Error *refusal) {
    const char *ending = wording_lost_place(request, refusal);
    if (ending)
        fail(sitting, ending);
    if (ending || sitting->gave_up)
        return;
    say("%s", refusal->text);
    FOR_EACH_SEAT (seat, sitting->match->mine)
        if (request && request == sitting->move_requests[seat] &&
            refusal->code != PARLOR__ERROR__CODE__WRONG_TURN) {
            g_clear_pointer(&sitting->unconfirmed[seat], g_free);
            match_model_mark_sent(sitting->match, seat, false);
            sitting->refusals++;
        }
    if (sitting->refusals >= MAX_REFUSALS_IN_A_ROW && !isatty(STDIN_FILENO))
        fail(sitting, "Too many lines in a row were no legal move.");
}

static void take_place(Sitting *sitting, const ServerMessage *answer) {
    GError *error = NULL;
    const MatchModel *match = sitting->match = match_model_from_answer(answer, &error);
    if (!match) {
        session_end(sitting->session, error);
        return;
    }
    sitting->drawing = plain_drawing(match->game);
    say("match %s", match->table->match);
    int missing = match_model_open_seats(match) - (int)sitting->wish->bots->len;
    if (missing > 0)
        say("Waiting for %d more player%s, who can type: parlor --server %s join %s", missing,
            wording_plural(missing), link_address(sitting->link), match->table->match);
    on_table(sitting);
}

static void on_message(void *context, const ServerMessage *message) {
    Sitting *sitting = context;
    if (!sitting->match) {
        if (message->request == sitting->table_request_request)
            take_place(sitting, message);
        return;
    }
    MatchChange news = match_model_take(sitting->match, message);
    if (news == CHANGE_TABLE)
        on_table(sitting);
    else if (news == CHANGE_STATE)
        on_state(sitting, message->state);
    else if (news == CHANGE_RESULT)
        finish(sitting);
    else if (news == CHANGE_CHAT)
        say("<%s> %s", message->said->name, message->said->text);
    else if (MESSAGE_IS(message, ERROR))
        on_error(sitting, message->request, message->error);
    proceed(sitting);
}

static void on_connection(void *context, bool up) {
    Sitting *sitting = context;
    if (!sitting->match) {
        fail(sitting, "The connection to the server was lost before it answered.");
        return;
    }
    input_cancel(sitting->input);
    match_model_forget_sent(sitting->match);
    if (up)
        say("Reconnected.");
}

static void leave(const Sitting *sitting) {
    Parlor__Leave leave = PARLOR__LEAVE__INIT;
    leave.match = sitting->match->table->match;
    link_send(sitting->link, &leave.base);
}

static void on_interrupted(void *context, int signal_number) {
    Sitting *sitting = context;
    const MatchModel *match = sitting->match;
    bool tired_of_waiting = match && !match->latest && signal_number == SIGINT;
    if (match && (depends_on_us(sitting) || tired_of_waiting))
        leave(sitting);
}

static void on_bot_failed(void *context, const char *code G_GNUC_UNUSED, const char *why) {
    Sitting *sitting = context;
    if (sitting->match->table->phase != PARLOR__PHASE__WAITING) {
        say("%s", why);
        return;
    }
    leave(sitting);
    int status = opponents_failure_code(sitting->opponents);
    session_end(sitting->session, g_error_new_literal(PARLOR_ERROR, status, why));
}

bool plain_match(TableRequest *wish, GError **error) {
    static const SessionHandlers handlers = {on_message, on_connection, on_interrupted};
    SessionRole role = wish->kind == REQUEST_WATCH ? SESSION_VISITOR : SESSION_PLAYER;
    g_autoptr(Session) session = session_open(destination_from_options(error), role, error);
    if (!session)
        return false;
    Sitting sitting = {
        .session = session, .link = session_link(session), .wish = wish, .asked = NOBODY};
    sitting.opponents = opponents_new(session_loop(session), true, on_bot_failed, &sitting);
    sitting.input = input_new(session_loop(session), on_line, &sitting);
    sitting.table_request_request = table_request_send(wish, sitting.link);
    bool finished = session_run(session, &handlers, &sitting, error);

    for (int seat = 0; seat < MAX_SEATS; seat++)
        g_free(sitting.unconfirmed[seat]);
    input_free(sitting.input);
    opponents_free(sitting.opponents);
    message_free(sitting.told_table);
    message_free(sitting.told_state);
    match_model_free(sitting.match);
    return finished;
}
