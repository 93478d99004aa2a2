#include "server/match/rating_rules.h"

#include <math.h>

#include "common/rules/standard_settings.h"

enum {
    LEAST_MOVES = 5 // of a seat that goes out, for it to have really played
};

static const char *const reasons[] = {
    [UNRATED(NOT_STATED)] = "This match was not rated.",
    [UNRATED(ALONE)] = "Not rated: there is no rival.",
    [UNRATED(PRIVATE)] = "Not rated: the match is private.",
    [UNRATED(CHOSEN_SEED)] = "Not rated: the match's creator chose its seed.",
    [UNRATED(OWN_CLOCKS)] = "Not rated: the players keep their own time.",
    [UNRATED(SAME_PLAYER)] = "Not rated: one player has several seats.",
    [UNRATED(GUEST)] = "Not rated: not every player is registered.",
    [UNRATED(SETTINGS)] = "Not rated: the settings are not the standard ones.",
    [UNRATED(HELPED)] = "Not rated: a player had a hint or the autopilot.",
    [UNRATED(HELPED_LATE)] = "Not rated, unless the player who had a hint or the autopilot loses.",
    [UNRATED(HARDLY_PLAYED)] = "Not rated: the match was hardly played.",
    [UNRATED(ABANDONED)] = "Not rated: everybody left.",
    [UNRATED(MOVES_LOST)] = "Not rated: the server went down, and may have lost the latest moves.",
    [UNRATED(ACCOUNT_REMOVED)] = "Not rated: a player's account was removed.",
    [UNRATED(ABORTED)] = "Not rated: the match was aborted.",
    [UNRATED(ENDED_BY_HOST)] = "Not rated: the host ended the match.",
    [UNRATED(PLAYER_REMOVED)] = "Not rated: the host removed a player.",
};

static void set_verdict(Match *match, Parlor__Unrated reason) {
    match->unrated = reason;
    match->rated = match->play && !reason;
}

static Parlor__Unrated judge_seat(const Match *match, int index) {
    const Seat *seat = &match->seats[index];
    if (!seat->player)
        return UNRATED(NOT_STATED);
    if (match_seats_owned_by(match, seat->player) != SEAT_BIT(index))
        return UNRATED(SAME_PLAYER);
    if (!seat->registered && !seat->player->registered)
        return UNRATED(GUEST);
    return seat->helped ? UNRATED(HELPED) : UNRATED(NOT_STATED);
}

static Parlor__Unrated judge_table(const Match *match) {
    if (match->seat_count == 1)
        return UNRATED(ALONE);
    if (match->seed_chosen)
        return UNRATED(CHOSEN_SEED);
    if (match->unlisted)
        return UNRATED(PRIVATE);
    if (match->clients_keep_time)
        return UNRATED(OWN_CLOCKS);
    for (int seat = 0; seat < match->seat_count; seat++) {
        Parlor__Unrated reason = judge_seat(match, seat);
        if (reason)
            return reason;
    }
    return settings_are_standard(match->settings, match->seat_count, match_has_person(match),
                                 &match->seed)
               ? UNRATED(NOT_STATED)
               : UNRATED(SETTINGS);
}

void rating_rules_judge_table(Match *match) {
    set_verdict(match, judge_table(match));
}

void rating_rules_restore(Match *match, bool rated, Parlor__Unrated reason) {
    match->rated = rated;
    match->unrated =
        (size_t)reason < G_N_ELEMENTS(reasons) && reasons[reason] ? reason : UNRATED(NOT_STATED);
    if (match->ended || match->unrated)
        return;
    rating_rules_judge_table(match);
    if (match->rated && !rated)
        set_verdict(match, UNRATED(HELPED)); // the one cause that 1.0.0 left no trace of
}

static bool has_really_played(const Match *match, int seat) {
    uint32_t moves = play_moves_made(match->play, seat);
    return moves >= LEAST_MOVES || (moves > 0 && !play_fault(match->play, seat));
}

// Whether it can tell how the match is going: it has moved, or has let a racing rival get far.
static bool is_under_way(const Match *match, int seat) {
    for (int rival = 0; rival < match->seat_count && !match->tick_ms; rival++)
        if (has_really_played(match, rival) &&
            (play_moves_made(match->play, rival) >= LEAST_MOVES ||
             !(play_in_play(match->play) & SEAT_BIT(rival))))
            return true;
    return play_moves_made(match->play, seat) > 0;
}

static int count_rivals_who_moved(const Match *match, int seat) {
    int count = 0;
    for (int rival = 0; rival < match->seat_count; rival++)
        count += rival != seat && play_moves_made(match->play, rival) > 0;
    return count;
}

// Or whoever is about to lose would only have to ask for a hint, or have an idle friend ask.
void rating_rules_note_help(Match *match, int seat) {
    match->seats[seat].helped = true;
    bool is_late =
        match->play && (is_under_way(match, seat) || count_rivals_who_moved(match, seat) > 1);
    if (!match->unrated)
        set_verdict(match, is_late ? UNRATED(HELPED_LATE) : UNRATED(HELPED));
}

void rating_rules_note_out(Match *match, int seat) {
    match->seats[seat].out_under_way = is_under_way(match, seat);
}

static bool may_count(const Match *match) {
    return match->rated || match->unrated == UNRATED(HELPED_LATE);
}

void rating_rules_rule_out(Match *match, Parlor__Unrated reason) {
    if (may_count(match))
        set_verdict(match, reason);
}

void rating_rules_call_off(Match *match, Parlor__Unrated reason) {
    set_verdict(match, reason);
}

// A result counts between two who played, unless help won or tied it. One who goes out early
// gives the rival nothing but still loses, or a bad start could always be walked away from.
static bool counts_for(const Match *match, Parlor__Outcome *const *outcomes, int seat, int rival) {
    bool lost = outcomes[seat]->rank > outcomes[rival]->rank;
    bool won = outcomes[seat]->rank < outcomes[rival]->rank;
    if ((match->seats[seat].helped && !lost) || (match->seats[rival].helped && !won))
        return false;
    if (has_really_played(match, seat) && has_really_played(match, rival))
        return true;
    return lost && has_really_played(match, rival) &&
           (play_moves_made(match->play, seat) > 0 || match->seats[seat].out_under_way);
}

void rating_rules_judge_result(Match *match) {
    if (play_is_abandoned(match->play))
        rating_rules_rule_out(match, UNRATED(ABANDONED));
    if (!may_count(match))
        return;
    set_verdict(match, match->rated ? UNRATED(HARDLY_PLAYED) : UNRATED(HELPED));
    Parlor__Outcome **outcomes = match_outcomes(match);
    for (int seat = 0; seat < match->seat_count; seat++)
        for (int rival = 0; rival < match->seat_count; rival++)
            if (rival != seat && counts_for(match, outcomes, seat, rival)) {
                match->seats[seat].rated = true;
                match->seats[seat].rated_against |= SEAT_BIT(rival);
                set_verdict(match, UNRATED(NOT_STATED));
            }
}

static const char *describe_changes(const Match *match) {
    g_autoptr(GString) list = g_string_new("");
    int rated_seats = 0;
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
        if (seat->rated)
            g_string_append_printf(list, "%s %s %.0f (%+.*f)",
                                   rated_seats++ ? "," : "Ratings:", seat->name, seat->rating,
                                   fabs(seat->rating_change) < 1, seat->rating_change);
    if (list->len == 0)
        return "This match was rated."; // by 1.0.0, which kept no changes
    g_string_append(list, rated_seats == 1 ? ". Nobody gains, as it was hardly played." : ".");
    return scratch_copy_text(match->context->scratch, list->str);
}

const char *rating_rules_describe(const Match *match) {
    if (match->rated)
        return match->ended && !match->untold_result ? describe_changes(match)
                                                     : "This match is rated.";
    if (match->unrated == UNRATED(HELPED_LATE) && match->seat_count > 2)
        return "Rated, but a player who had a hint or the autopilot can only lose rating.";
    if (match->unrated || match->play)
        return reasons[match->unrated];
    return "This match will be rated if those who join are registered.";
}
