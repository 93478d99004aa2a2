#include "client/tournament/tournament_view.h"

#include <math.h>

#include "client/core/wording.h"

bool tournament_view_is_heats(const Parlor__Tournament *tournament) {
    return g_str_equal(tournament->format, HEATS_FORMAT);
}

bool tournament_view_has_results(const Parlor__Tournament *tournament) {
    for (size_t place = 0; place < tournament->n_standings; place++)
        if (tournament->standings[place]->games > 0 || tournament->standings[place]->points > 0)
            return true;
    return false;
}

bool tournament_view_has_tie_breaks(const Parlor__Tournament *tournament) {
    for (size_t place = 0; place < tournament->n_standings; place++)
        if (tournament->standings[place]->tie_break > 0)
            return true;
    return false;
}

const char *tournament_view_own_state(const Parlor__Tournament *tournament) {
    const Parlor__TournamentStanding *own = tournament_wire_own_standing(tournament);
    if (!own || !tournament->playing || *tournament->match)
        return "";
    if (g_str_equal(own->status, "out"))
        return "You are out, and can watch the rest.";
    if (g_str_equal(own->status, "idle"))
        return "You made no move, so you sit out until you come back.";
    if (!tournament_wire_open_pairing(tournament))
        return "";
    return tournament->round == tournament->rounds ? "Others are still playing the last round."
                                                   : "Your next game opens after this round.";
}

char *tournament_view_points(double points) {
    return g_strdup_printf(SCORE_FORMAT, round(points * 100) / 100);
}

char *tournament_view_pairing(const Parlor__TournamentPairing *pairing) {
    GString *text = g_string_new("");
    for (size_t index = 0; index < pairing->n_seats; index++) {
        const Parlor__TournamentSeat *seat = pairing->seats[index];
        g_string_append_printf(text, "%s%s", index ? ", " : "", seat->name);
        if (pairing->decided && *pairing->match)
            g_string_append_printf(text, ": " SCORE_FORMAT, seat->score);
        if (seat->fills_in)
            g_string_append(text, " (fills in)");
    }
    if (*pairing->note)
        g_string_append_printf(text, " (%s)", pairing->note);
    return g_string_free(text, false);
}
