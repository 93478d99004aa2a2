// What it costs to compute standings anew, for made-up classes whose entrants have played uneven
// numbers of games.
#include <stdio.h>
#include <time.h>

#include "common/results/standings.h"

enum {
    MAPS = 7,
    CEILING = 100,
    RIVALS = 20,
    REPEATS = 5,
};

static bool read_game(const void *games, size_t index, GameResult *game) {
    *game = g_array_index((const GArray *)games, GameResult, index);
    return true;
}

// Skills lie `spread` apart, from the best to the worst, where luck has a range of 1.
static double draw_score(Random *dice, int entrant, int entrants, double spread) {
    return CEILING * (spread * entrant / entrants + random_unit(dice)) / (spread + 1);
}

static void add_solo_games(GArray *games, Random *dice, int entrant, int entrants, double spread) {
    for (int map = 0; map < MAPS; map++)
        for (int deal = 0, deals = 1 + random_below(dice, 30); deal < deals; deal++) {
            GameResult game = {.map = map, .deal = deal, .ceiling = CEILING, .seat_count = 1};
            game.seats[0] = (SeatResult){.entrant = entrant,
                                         .rank = 1,
                                         .score = draw_score(dice, entrant, entrants, spread)};
            g_array_append_val(games, game);
        }
}

static void add_pairings(GArray *games, Random *dice, int entrant, int entrants, double spread) {
    for (int pairing = 0; pairing < RIVALS; pairing++) {
        int rival = (entrant + 1 + random_below(dice, entrants - 1)) % entrants;
        for (int deal = 0, deals = 1 + random_below(dice, 10); deal < deals; deal++) {
            bool wins = draw_score(dice, entrant, entrants, spread) >
                        draw_score(dice, rival, entrants, spread);
            GameResult game = {.deal = deal, .seat_count = 2};
            game.seats[0] = (SeatResult){.entrant = entrant, .rank = 2 - wins, .score = wins};
            game.seats[1] = (SeatResult){.entrant = rival, .rank = 1 + wins, .score = !wins};
            g_array_append_val(games, game);
        }
    }
}

static void measure(int entrants, bool in_pairs, double spread) {
    Random dice = random_from_number(1);
    g_autoptr(GArray) games = g_array_new(false, false, sizeof(GameResult));
    for (int entrant = 0; entrant < entrants; entrant++)
        (in_pairs ? add_pairings : add_solo_games)(games, &dice, entrant, entrants, spread);
    Results results = {.entrant_count = (size_t)entrants,
                       .map_count = in_pairs ? 1 : MAPS,
                       .game_count = games->len,
                       .rank_by = in_pairs ? MEASURE_SCORE : MEASURE_SHARE,
                       .pairings_have_own_deals = in_pairs,
                       .read = read_game,
                       .context = games};
    clock_t start = clock();
    for (int repeat = 0; repeat < REPEATS; repeat++)
        g_free(standings_compute(&results));
    printf("%d entrants, %s, %s, %u games: %.1f ms of CPU time\n", entrants,
           in_pairs ? "in pairs" : "alone", spread > 1 ? "far apart" : "close", games->len,
           1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC / REPEATS);
}

int main(void) {
    for (int entrants = 30; entrants <= 300; entrants *= 10)
        for (int in_pairs = 0; in_pairs < 2; in_pairs++) {
            measure(entrants, in_pairs, 0.2);
            measure(entrants, in_pairs, 100);
        }
}
