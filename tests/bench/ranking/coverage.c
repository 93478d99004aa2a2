// How often the standings' intervals cover the true mean. The truth is the mean of many real games,
// and a trial is a few of them, drawn with replacement. It fails if a target is missed.
#include <stdio.h>

#include "bot/arena/commands/play_contest.h"
#include "bot/arena/contest/contest_standings.h"
#include "bot/arena/contest/formats.h"
#include "bot/arena/entrants/maps.h"
#include "bot/arena/runner/local_runner.h"
#include "common/base/loop.h"
#include "common/cli/columns.h"
#include "common/games/sheep/atlas.h"
#include "common/games/sheep/rules.h"

enum {
    DEFAULT_POOL_DEALS = 500,
    TRIALS = 4000,
    DEFAULT_DEALS = 10,
    ALL_MAPS = -1,
};

static const double LEAST_COVERAGE = 0.93;
static const char *const BOTS[] = {"voter", "grazer", "casual"};
static const int BOT_COUNT = G_N_ELEMENTS(BOTS);

// One bot's games on one map, or on all.
typedef struct {
    const Contest *pool;
    int bot, map;
    int deals;       // on each map
    const int *draw; // the pool's deal for each game; NULL takes them in order
} Sample;

typedef struct {
    double of_share, of_score;
    double width, least_width; // of the share's interval
} Coverage;

static Contest *play_pool(int deals, GError **error) {
    g_autoptr(Contest) pool = contest_new(&sheep_game, FORMAT_SOLO);
    for (int bot = 0; bot < BOT_COUNT; bot++)
        contest_add_entrant(pool, bot_open(BOTS[bot], &sheep_game, NULL), BOTS[bot]);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (int map = 0; sheep_atlas_name(map); map++)
        g_strv_builder_add(names, sheep_atlas_name(map));
    g_auto(GStrv) maps = g_strv_builder_end(names);
    if (!maps_load(pool, NULL, maps, error))
        return NULL;
    contest_set_seed(pool, "coverage");
    g_autoptr(EventLoop) loop = event_base_new();
    LocalRunnerOptions options = {.jobs = local_runner_default_jobs()};
    g_autoptr(Runner) runner = local_runner_new(loop, &options, error);
    bool played = runner && formats_lay_out(pool, deals, error) &&
                  play_contest(loop, pool, runner, &(PlayOptions){0}, error);
    return played ? g_steal_pointer(&pool) : NULL;
}

static bool read_game(const void *context, size_t index, GameResult *game) {
    const Sample *sample = context;
    int map = (int)index / sample->deals, deal = (int)index % sample->deals;
    int round = (sample->draw ? sample->draw[index] : deal) * (int)sample->pool->maps->len +
                (sample->map == ALL_MAPS ? map : sample->map);
    int number = round * BOT_COUNT + sample->bot;
    contest_results(sample->pool).read(sample->pool, (size_t)number, game);
    game->map = map;
    game->deal = deal;
    game->seats[0].entrant = 0;
    return true;
}

static Placing place(const Sample *sample) {
    size_t maps = sample->map == ALL_MAPS ? sample->pool->maps->len : 1;
    Results results = {.entrant_count = 1,
                       .map_count = maps,
                       .game_count = maps * (size_t)sample->deals,
                       .read = read_game,
                       .context = sample};
    g_autofree Placing *placings = standings_compute(&results);
    return *placings;
}

static bool covers(Interval interval, double truth) {
    return interval.low <= truth + 1e-9 && truth - 1e-9 <= interval.high;
}

static Coverage measure(const Contest *pool, int bot, int map, int deals) {
    Placing truth = place(&(Sample){pool, bot, map, pool->deals, NULL});
    Random dice = random_from_number(1);
    size_t most_games = pool->maps->len * (size_t)deals;
    g_autofree int *draw = g_new(int, most_games);
    Coverage coverage = {.least_width = 1};
    for (int trial = 0; trial < TRIALS; trial++) {
        for (size_t game = 0; game < most_games; game++)
            draw[game] = random_below(&dice, pool->deals);
        Placing found = place(&(Sample){pool, bot, map, deals, draw});
        double width = found.share_interval.high - found.share_interval.low;
        coverage.of_share += covers(found.share_interval, truth.share) / (double)TRIALS;
        coverage.of_score += covers(found.score_interval, truth.score) / (double)TRIALS;
        coverage.width += width / TRIALS;
        coverage.least_width = MIN(coverage.least_width, width);
    }
    return coverage;
}

static bool print_study(const Contest *pool, int deals) {
    g_autoptr(GString) table = g_string_new("map\tbot\tshare covered\tscore covered\tmean width\n");
    double least = 1, least_width = 1;
    for (int map = ALL_MAPS; map < (int)pool->maps->len; map++)
        for (int bot = 0; bot < BOT_COUNT; bot++) {
            Coverage found = measure(pool, bot, map, deals);
            g_string_append_printf(table, "%s\t%s\t%.1f%%\t%.1f%%\t%.3f\n",
                                   map == ALL_MAPS ? "all together" : contest_map(pool, map)->name,
                                   BOTS[bot], 100 * found.of_share, 100 * found.of_score,
                                   found.width);
            least = MIN(least, MIN(found.of_share, found.of_score));
            least_width = MIN(least_width, found.least_width);
        }
    if (deals == DEFAULT_DEALS)
        columns_print(table->str, "llrrr");
    printf("%d deals a map: at least %.1f%% covered, and no interval narrower than %.3f\n", deals,
           100 * least, least_width);
    return least >= LEAST_COVERAGE && least_width > 0;
}

int main(int count, char **arguments) {
    g_autoptr(GError) error = NULL;
    guint64 deals = DEFAULT_POOL_DEALS;
    bool is_understood =
        count < 2 || g_ascii_string_to_unsigned(arguments[1], 10, 2, 10000, &deals, &error);
    g_autoptr(Contest) pool = is_understood ? play_pool((int)deals, &error) : NULL;
    if (!pool) {
        fprintf(stderr, "%s\n", error->message);
        return 1;
    }
    bool is_met = print_study(pool, DEFAULT_DEALS);
    print_study(pool, 3);
    print_study(pool, 5);
    print_study(pool, 20);
    printf("The target, %.0f%% at %d deals, is %s.\n", 100 * LEAST_COVERAGE, DEFAULT_DEALS,
           is_met ? "met" : "MISSED");
    return !is_met;
}
