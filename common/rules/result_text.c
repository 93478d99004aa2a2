#include "common/rules/result_text.h"

static const char *const FAULT_WORDS[FAULT_COUNT] = {
    [FAULT_NONE] = "is out",       [FAULT_TIMEOUT] = "ran out of time",
    [FAULT_RESIGNED] = "resigned", [FAULT_LEFT] = "left and did not come back",
    [FAULT_CRASHED] = "crashed",   [FAULT_ILLEGAL] = "made an illegal move",
};

const char *result_text_fault(const char *fault) {
    return FAULT_WORDS[fault_from_name(fault)];
}

static void append_clause(GString *text, const char *clause) {
    g_string_append_printf(text, "%s%s", text->len ? "; " : "", clause);
}

static char *summarise(const Play *play, int seat, const Parlor__Outcome *outcome, bool piloted,
                       Scratch *scratch) {
    const Game *game = play_game(play);
    Standing standing = game->standing(play_rules_state(play), seat);
    g_autoptr(GString) text = g_string_new("");
    if (game->summarise)
        game->summarise(play_rules_state(play), seat, text);
    else
        g_string_printf(text, "%.10g point%s", standing.score, standing.score == 1 ? "" : "s");
    Fault fault = play_fault(play, seat);
    if (fault == FAULT_LEFT && play_is_abandoned(play))
        fault = FAULT_NONE; // the verdict says how it ended for all
    if (fault && !(game->summarise && fault == standing.fault))
        append_clause(text, FAULT_WORDS[fault]);
    if (piloted)
        append_clause(text, "the autopilot played");
    // A detail is written for whoever must mend the program.
    if (fault && !standing.fault && outcome->bot && outcome->detail && *outcome->detail)
        g_string_append_printf(text, ". %s", outcome->detail);
    return scratch_copy_text(scratch, text->str);
}

static SeatSet find_winners(const Play *play, Parlor__Outcome *const *outcomes) {
    SeatSet first = 0, out = 0, everybody = SEAT_BIT(play_seats(play)) - 1;
    FOR_EACH_SEAT (seat, everybody) {
        first |= outcomes[seat]->rank == 1 ? SEAT_BIT(seat) : 0;
        out |= play_fault(play, seat) ? SEAT_BIT(seat) : 0;
    }
    return play_seats(play) == 1 || (first == everybody && out == everybody) ? 0 : first;
}

static void append_name(GString *text, const Play *play, Parlor__Outcome *const *outcomes,
                        int seat) {
    int before = 0, in_all = 0;
    for (int other = 0; other < play_seats(play); other++)
        if (g_str_equal(outcomes[seat]->name, outcomes[other]->name)) {
            before += other < seat;
            in_all++;
        }
    g_string_append_printf(text, "%s%s", text->len ? ", " : "", outcomes[seat]->name);
    if (in_all > 1)
        g_string_append_printf(text, " (%d)", before + 1);
}

static char *give_verdict(const Play *play, Parlor__Outcome *const *outcomes, SeatSet winners,
                          Scratch *scratch) {
    int count = __builtin_popcount(winners);
    if (play_seats(play) == 1)
        return "The game is over.";
    if (count == 0)
        return play_is_abandoned(play) ? "Everybody left, so nobody wins."
                                       : "Nobody finished, so nobody wins.";
    if (count == play_seats(play))
        return "It is a tie.";
    g_autoptr(GString) text = g_string_new("");
    FOR_EACH_SEAT (seat, winners)
        append_name(text, play, outcomes, seat);
    g_string_append(text, count == 1 ? " wins." : " share first place.");
    return scratch_copy_text(scratch, text->str);
}

Parlor__ResultText *result_text_of(const Play *play, Parlor__Outcome *const *outcomes,
                                   SeatSet piloted, Scratch *scratch) {
    Parlor__ResultText *text = SCRATCH_ARRAY(scratch, Parlor__ResultText, 1);
    parlor__result_text__init(text);
    text->winners = find_winners(play, outcomes);
    text->verdict = give_verdict(play, outcomes, text->winners, scratch);
    text->n_summaries = (size_t)play_seats(play);
    text->summaries = SCRATCH_ARRAY(scratch, char *, text->n_summaries);
    for (int seat = 0; seat < play_seats(play); seat++)
        text->summaries[seat] =
            summarise(play, seat, outcomes[seat], piloted & SEAT_BIT(seat), scratch);
    return text;
}
