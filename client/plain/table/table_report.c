#include "client/plain/table/table_report.h"

#include "client/core/wording.h"
#include "client/plain/console/output.h"
#include "client/plain/table/table_commands.h"

void table_report_clear(TableReport *report) {
    g_clear_pointer(&report->told_table, message_free);
    g_clear_pointer(&report->told_state, message_free);
}

void table_report_place(const TableReport *report, const TableRequest *request, const Link *link) {
    const MatchModel *match = report->match;
    say("match %s", match->table->match);
    int missing = match_model_open_seats(match) - (int)request->bots->len;
    g_autofree char *awaited = wording_awaited(match->table);
    if (*awaited)
        say("Waiting for %s to come.", awaited);
    else if (missing > 0)
        say("Waiting for %d more player%s, who can type: parlor --server %s join %s", missing,
            wording_plural(missing), link_address(link), match->table->match);
}

void table_report_table(TableReport *report) {
    const MatchModel *match = report->match;
    bool has_same_seats = report->told_table && (int)report->told_table->n_seats == match->seats;
    for (int seat = 0; has_same_seats && seat < match->seats; seat++) {
        g_autofree char *change = wording_seat_change(match, report->told_table, seat);
        if (change)
            say("%s", change);
    }
    const char *rating_news = wording_rating_news(report->told_table, match->table);
    if (rating_news && match->seats > 1)
        say("%s", rating_news);
    table_commands_announce(match, report->told_table);
    message_free(report->told_table);
    report->told_table = message_copy(match->table);
}

static void introduce(const MatchModel *match) {
    g_autofree char *names = wording_seats(match, SEAT_BIT(match->seats) - 1);
    say("%s: %s", match->game->title, names);
    if (match->mine)
        say_lines(match->game->rules);
}

StepNews table_report_step(TableReport *report) {
    const MatchModel *match = report->match;
    const Parlor__State *told = report->told_state;
    if (!match_model_is_settled(match) || (told && told->step == match->latest->step))
        return STEP_TOLD_ALREADY;
    int seat = match_model_first_seat(match);
    if (!told)
        introduce(match);
    report->drawing->report(match, seat, match_model_view(match, seat),
                            match_model_unwrap(match, told));
    bool is_new_turn = !told || told->turn != match_model_state(match, seat)->turn;
    message_free(report->told_state);
    report->told_state = message_copy(match_model_state(match, seat));
    return is_new_turn ? STEP_OF_NEW_TURN : STEP_OF_SAME_TURN;
}

void table_report_result(const TableReport *report) {
    const MatchModel *match = report->match;
    if (match->result && (match->seats > 1 || !match->mine || !report->drawing->part ||
                          fault_from_name(match_model_fault(match, 0)) == FAULT_TIMEOUT))
        plain_show_result(match);
    if (match->result && match->seats > 1 && *match->result->rating_note)
        say("%s", match->result->rating_note);
}

void table_report_parting(const TableReport *report) {
    const MatchModel *match = report->match;
    FOR_EACH_SEAT (seat, match->mine)
        if (report->drawing->part && match_model_view(match, seat))
            report->drawing->part(match, seat, match_model_view(match, seat));
}
