#include "client/drawing/plain_drawing.h"

#include "client/core/wording.h"
#include "client/plain/console/output.h"
#include "common/base/message_json.h"

char *plain_legal_moves(const MatchModel *match, int seat) {
    const Parlor__State *state = match_model_state(match, seat);
    GString *list = g_string_new("");
    for (size_t index = 0; index < state->n_legal; index++)
        g_string_append_printf(list, "%s%s", index ? ", " : "", state->legal[index]);
    return g_string_free(list, false);
}

static void report_as_json(const MatchModel *match G_GNUC_UNUSED, int seat G_GNUC_UNUSED,
                           const void *view, const void *before G_GNUC_UNUSED) {
    g_autoptr(GString) json = g_string_new("");
    message_json_append(view, json);
    say("%s", json->str);
}

static char *ask_for_legal_move(const MatchModel *match, int seat, const void *view) {
    if (seat != match_model_first_seat(match))
        report_as_json(match, seat, view, NULL);
    g_autofree char *legal = plain_legal_moves(match, seat);
    return g_strdup_printf("Your move (%s)?", legal);
}

const PlainDrawing plain_any_game = {.report = report_as_json, .ask = ask_for_legal_move};

void plain_show_result(const MatchModel *match) {
    int order[MAX_SEATS];
    wording_ranking(match, order);
    g_autofree char *verdict = wording_verdict(match);
    say("Result: %s", verdict);
    for (int place = 0; place < match->seats; place++) {
        const Parlor__Outcome *outcome = match->result->outcomes[order[place]];
        const char *fault = outcome->fault;
        say("%u. %s " SCORE_FORMAT "%s%s%s", outcome->rank, match->names[order[place]],
            outcome->score, *fault ? " (" : "", fault, *fault ? ")" : "");
    }
    for (int place = 0; place < match->seats; place++)
        if (*wording_summary(match, order[place]))
            say("%s: %s", match->names[order[place]], wording_summary(match, order[place]));
}
