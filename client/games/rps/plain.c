#include "client/core/wording.h"
#include "client/drawing/plain_drawing.h"
#include "client/games/rps/view.h"
#include "client/plain/console/output.h"

static void report(const MatchModel *match, int seat, const void *seen, const void *before) {
    const Parlor__RpsView *view = seen, *earlier = before;
    // A step in which somebody only goes out has no round.
    if (!view->last || (earlier && earlier->played == view->played))
        return;
    g_autofree char *round = rps_view_round(match, MAX(seat, 0), view->last);
    say("%s (" SCORE_FORMAT " to " SCORE_FORMAT ")", round, view->my_points, view->their_points);
}

static char *ask(const MatchModel *match G_GNUC_UNUSED, int seat G_GNUC_UNUSED, const void *seen) {
    const Parlor__RpsView *view = seen;
    return g_strdup_printf("Round %ld of %d: rock, paper or scissors?", view->played + 1L,
                           view->rounds);
}

const PlainDrawing rps_plain_drawing = {.report = report, .ask = ask};
