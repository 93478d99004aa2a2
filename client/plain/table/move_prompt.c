#include "client/plain/table/move_prompt.h"

#include "client/core/wording.h"
#include "client/plain/console/output.h"
#include "common/base/text.h"

static void resign(MovePrompt *prompt, int seat) {
    seat_session_forfeit(own_seats_session(prompt->seats, seat), FAULT_RESIGNED, NULL);
}

static void tell_who_is_awaited(MovePrompt *prompt) {
    const MatchModel *match = prompt->match;
    SeatSet people = match_model_people(match) & match->waiting & ~match->mine;
    if (!people || prompt->has_told_of_waiting || !match->mine || match_model_is_paced(match))
        return;
    prompt->has_told_of_waiting = true;
    g_autofree char *names = wording_seats(match, people);
    say("Waiting for %s.", names);
}

static void ask(MovePrompt *prompt, int seat) {
    const MatchModel *match = prompt->match;
    bool secret =
        __builtin_popcount(own_seats_due(prompt->seats)) > 1 && !match_model_is_paced(match);
    prompt->asked = seat;
    input_want(prompt->input, secret);
    g_autofree char *question = prompt->drawing->ask(match, seat, match_model_view(match, seat));
    g_autofree char *named = g_strdup_printf("%s: %s", match->names[seat], question);
    output_prompt(match_model_is_hot_seat(match) ? named : question);
}

void move_prompt_ask(MovePrompt *prompt) {
    const MatchModel *match = prompt->match;
    // If a move is refused, the next line belongs to the same seat.
    bool awaits_verdict = own_seats_await_server(prompt->seats) && !match_model_is_paced(match);
    int seat =
        awaits_verdict ? NOBODY : first_seat_of(own_seats_due(prompt->seats) & ~prompt->steered);
    if (seat == NOBODY || (match_model_is_paced(match) && input_has_ended(prompt->input))) {
        input_cancel(prompt->input);
        if (!awaits_verdict)
            tell_who_is_awaited(prompt);
    } else if (seat != prompt->asked || !input_is_wanted(prompt->input)) {
        ask(prompt, seat);
    } else if (!match_model_is_paced(match)) {
        output_repeat_prompt();
    }
}

void move_prompt_ask_for_command(MovePrompt *prompt) {
    prompt->asked = NOBODY;
    input_want(prompt->input, false);
}

static void show_help(const MovePrompt *prompt) {
    g_autofree char *legal = plain_legal_moves(prompt->match, prompt->asked);
    say_lines(prompt->match->game->rules);
    say("Your moves: %s. Also: resign, and say TEXT.", legal);
}

// "up" is one step, and "go up" keeps going.
static void steer(MovePrompt *prompt, int seat, const char *words) {
    bool keeps_going = g_ascii_strncasecmp(words, "go ", strlen("go ")) == 0;
    seat_session_steer(own_seats_session(prompt->seats, seat),
                       keeps_going ? words + strlen("go ") : words, !keeps_going);
    prompt->steered |= SEAT_BIT(seat);
}

void move_prompt_take_line(MovePrompt *prompt, const char *line) {
    g_autofree char *move = text_plain(line, MAX_MOVE_BYTES / 2);
    if (g_str_equal(line, "?") || g_ascii_strcasecmp(line, "help") == 0)
        show_help(prompt);
    else if (g_ascii_strcasecmp(line, "resign") == 0)
        resign(prompt, prompt->asked);
    else if (match_model_is_paced(prompt->match))
        steer(prompt, prompt->asked, move);
    else
        own_seats_move(prompt->seats, prompt->asked, move);
}

void move_prompt_resign_all(MovePrompt *prompt) {
    FOR_EACH_SEAT (seat, prompt->match->mine)
        resign(prompt, seat);
}

void move_prompt_note_step(MovePrompt *prompt, bool is_new_turn) {
    prompt->steered = 0;
    prompt->refusals = 0;
    // A rival who moves at their own pace must not make us ask, or say whom we wait for, again.
    if (!is_new_turn || match_model_is_paced(prompt->match))
        return;
    if (prompt->has_told_of_waiting)
        output_ring_bell();
    prompt->has_told_of_waiting = false;
    prompt->asked = NOBODY;
}

void move_prompt_note_refusal(MovePrompt *prompt) {
    prompt->refusals++;
    prompt->steered = 0;
}
