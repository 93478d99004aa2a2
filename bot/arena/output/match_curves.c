#include "bot/arena/output/match_curves.h"

#include <math.h>

#include "bot/arena/contest/match_rows.h"

// A game with this setting shares out one point on each turn.
static const char ROUNDS[] = "rounds";

bool match_curves_need_records(const Game *game) {
    return settings_find(game, ROUNDS, NULL) != NULL;
}

static void add_round(MatchCurves *curves, const Matchup *matchup, double first_seats_points) {
    curve_add(&curves->curves[matchup->seats[0].entrant], first_seats_points);
    curve_add(&curves->curves[matchup->seats[1].entrant], 1 - first_seats_points);
}

void match_curves_add_rounds(MatchCurves *curves, const Matchup *matchup, const Record *record) {
    g_autoptr(Replay) replay = replay_new(record, NULL);
    int rounds = settings_number(replay_settings(replay), ROUNDS), played = 0;
    double points = 0;
    while (replay_step(replay, NULL) && !play_is_over(replay_play(replay))) {
        const Play *play = replay_play(replay);
        double so_far = play_game(play)->standing(play_rules_state(play), 0).score;
        add_round(curves, matchup, so_far - points);
        points = so_far;
        played++;
    }
    // The last round, and with it those that a seat gave up by going out.
    for (int round = played; round < rounds; round++)
        add_round(curves, matchup, (matchup->seats[0].score - points) / (rounds - played));
}

// A lone bot wins every game, so it is measured against its own best.
static void add_lone_games(Curve *curve, const Contest *contest) {
    bool fewer = contest->game->fewer_is_better;
    double best = contest_matchup(contest, 0)->seats[0].score;
    for (size_t index = 0; index < contest->matchups->len; index++)
        best = (fewer ? fmin : fmax)(best, contest_matchup(contest, index)->seats[0].score);
    for (size_t index = 0; index < contest->matchups->len; index++) {
        double score = contest_matchup(contest, index)->seats[0].score;
        double larger = fmax(score, best);
        curve_add(curve, larger > 0 ? fmin(score, best) / larger : 0);
    }
}

static void add_games(MatchCurves *curves, const Contest *contest) {
    for (size_t row = 0; row < contest->matchups->len / match_row_size(contest); row++)
        for (int bot = 0; bot < (int)contest->entrants->len; bot++)
            curve_add(&curves->curves[bot], match_row_win_share(contest, row, bot));
}

Plot match_curves_finish(MatchCurves *curves, const Contest *contest) {
    Plot plot = {"share of the wins", "games", contest->entrants->len, curves->curves,
                 curves->names};
    for (size_t bot = 0; bot < plot.count; bot++)
        curves->names[bot] = contest_entrant(contest, (int)bot)->label;
    if (match_curves_need_records(contest->game)) {
        plot.measure = "share of the points";
        plot.unit = ROUNDS;
    } else if (plot.count == 1) {
        plot.measure = "score, against its best game";
        add_lone_games(&curves->curves[0], contest);
    } else {
        add_games(curves, contest);
    }
    return plot;
}
