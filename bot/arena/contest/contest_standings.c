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

double contest_job_ceiling(const Job *job) {
    const Game *game = settings_game(job->settings);
    if (!game->ceiling)
        return 0;
    g_autoptr(Settings) settings = settings_copy(job->settings);
    Seed seed = seed_from_text(job->seed);
    if (!settings_resolve(settings, job->seat_count, &seed, NULL))
        g_return_val_if_reached(0); // a contest's settings have been checked
    void *state = game->start(settings, job->seat_count, &seed);
    double ceiling = game->ceiling(state);
    game->free(state);
    return ceiling;
}

// Each deal may draw its own map, but the games of a deal mostly lie together.
double contest_ceiling(const Contest *contest, size_t number) {
    Matchup *matchup = contest_matchup(contest, number);
    if (!contest->game->ceiling || matchup->ceiling > 0)
        return matchup->ceiling;
    const Matchup *before = number > 0 ? contest_matchup(contest, number - 1) : matchup;
    if (before->ceiling > 0 && before->map == matchup->map && before->deal == matchup->deal &&
        before->seat_count == matchup->seat_count && !contest->pairings_have_own_deals)
        return matchup->ceiling = before->ceiling;
    Job job = contest_job(contest, number);
    return matchup->ceiling = contest_job_ceiling(&job);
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
