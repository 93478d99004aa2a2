#include "client/core/wording.h"
#include "client/drawing/plain_drawing.h"
#include "client/games/reverse/view.h"
#include "client/plain/console/output.h"

enum {
    WARNING_MOVES = 10
};

static void show_list(const Parlor__ReverseView *view) {
    g_autoptr(GString) list = g_string_new("");
    for (size_t place = 0; place < view->n_list; place++)
        g_string_append_printf(list, "%s%d", place ? " " : "", view->list[place]);
    say("%s", list->str);
}

static void report(const MatchModel *match, int seat, const void *seen, const void *before) {
    const Parlor__ReverseView *view = seen;
    bool has_moved =
        reverse_view_racer(view, seat)->moves != reverse_view_racer(before, seat)->moves;
    // In a hot seat each list comes with its owner's question.
    if (!match_model_is_hot_seat(match) && (!before || has_moved))
        show_list(view);
    int moves_left = view->move_limit - reverse_view_racer(view, seat)->moves;
    if (has_moved && moves_left == WARNING_MOVES && !reverse_view_racer(view, seat)->done)
        say("You have %d moves left, of the limit of %d.", moves_left, view->move_limit);
    for (int rival = 0; rival < match->seats && match->seats > 1; rival++) {
        const Parlor__ReverseRacer *racer = reverse_view_racer(view, rival);
        if (racer->done && !reverse_view_racer(before, rival)->done)
            say("%s is done in %d move%s.", match->names[rival], racer->moves,
                wording_plural(racer->moves));
    }
}

static char *ask(const MatchModel *match, int seat G_GNUC_UNUSED, const void *view) {
    if (match_model_is_hot_seat(match))
        show_list(view);
    return g_strdup("How many shall I reverse?");
}

static void part(const MatchModel *match, int seat, const void *seen) {
    const Parlor__ReverseView *view = seen;
    if (fault_from_name(match_model_fault(match, seat)) == FAULT_RESIGNED)
        say("O.K. Bye Bye!");
    if (!match->result || !reverse_view_racer(view, seat)->done)
        return;
    bool won = match->result->outcomes[seat]->rank == 1;
    say("%s%sYou %s it in %d move%s%s", match_model_is_hot_seat(match) ? match->names[seat] : "",
        match_model_is_hot_seat(match) ? ": " : "", won ? "won" : "sorted",
        reverse_view_racer(view, seat)->moves,
        wording_plural(reverse_view_racer(view, seat)->moves), won ? "!" : ".");
    bool is_last_of_ours = match->mine >> seat == 1;
    int fewest = is_last_of_ours ? reverse_view_fewest(view) : 0;
    if (fewest)
        say("The fewest possible is %d.", fewest);
}

const PlainDrawing reverse_plain_drawing = {.report = report, .ask = ask, .part = part};
