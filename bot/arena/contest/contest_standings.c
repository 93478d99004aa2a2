#include "bot/arena/contest/contest_standings.h"

static void describe(const Matchup *matchup, GameResult *game) {
    game->map = matchup->map;
    game->deal = matchup->deal;
    game->seat_count = matchup->seat_count;
    for (int seat = 0; seat < matchup->seat_count; seat++) {
        const Seating *seating = &matchup->seats[seat];
        game->seats[seat] =
            (SeatResult){.entrant = seating->entrant,
                         .fills_in = seating->fills_in,
                         .has_fault = seating->fault != FAULT_NONE,
                         .errors = seating->errors ? (int)seating->errors->lost_moves : 0,
                         .rank = seating->rank,
                         .score = seating->score};
    }
}

static bool read_game(const void *contest, size_t index, GameResult *game) {
    const Matchup *matchup = contest_matchup(contest, index);
    if (matchup->state != MATCHUP_PLAYED)
        return false;
    describe(matchup, game);
    game->ceiling = contest_ceiling(contest, index);
    return true;
}

Results contest_results(const Contest *contest) {
    return (Results){.entrant_count = contest->entrants->len,
                     .map_count = contest->maps->len,
                     .game_count = contest->matchups->len,
                     .rank_by = contest->rank_by,
                     .pairings_have_own_deals = contest->pairings_have_own_deals,
                     .fewer_is_better = contest->game->fewer_is_better,
                     .has_fixed_sum = contest->game->max_seats == 2,
                     .read = read_game,
                     .context = contest};
}

Placing *contest_standings(const Contest *contest) {
    Results results = contest_results(contest);
    return standings_compute(&results);
}

double matchup_win_share(const Matchup *matchup, int seat) {
    GameResult game;
    describe(matchup, &game);
    return results_win_share(&game, seat);
}
