#include "bot/arena/contest/formats.h"

#include "bot/arena/contest/limits.h"
#include "common/base/error.h"

enum {
    DEFAULT_DEALS = 10,        // for each entrant on each map
    DEFAULT_PAIRING_DEALS = 5, // at least, on all maps together
};

static int divide_up(int number, int divisor) {
    return (number + divisor - 1) / divisor;
}

static int entrant_count(const Contest *contest) {
    return (int)contest->entrants->len;
}

static int map_count(const Contest *contest) {
    return (int)contest->maps->len;
}

static bool check_match(const Game *game, int bots, GError **error) {
    if (bots >= game->min_seats && bots <= game->max_seats)
        return true;
    if (game->min_seats == game->max_seats)
        return error_usage(error, "A game of %s needs %d bots, not %d.", game->name,
                           game->min_seats, bots);
    return error_usage(error, "A game of %s needs %d to %d bots, not %d.", game->name,
                       game->min_seats, game->max_seats, bots);
}

bool formats_check(const Contest *contest, GError **error) {
    const Game *game = contest->game;
    if (contest->format == FORMAT_MATCH)
        return check_match(game, entrant_count(contest), error);
    if (contest->format != FORMAT_ROUND_ROBIN && game->min_seats > 1)
        return error_usage(error, "Two play %s, so its format is round-robin, not %s.", game->name,
                           format_name(contest->format));
    if (contest->format != FORMAT_SOLO && entrant_count(contest) < 2)
        return error_usage(error, "The %s format needs at least two entrants, and there is one.",
                           format_name(contest->format));
    return true;
}

static void lay_out_match(Contest *contest, int games) {
    int bots = entrant_count(contest);
    contest->deals = divide_up(games, bots);
    for (int deal = 0; deal < contest->deals; deal++)
        for (int map = 0; map < map_count(contest); map++)
            for (int game = deal * bots; game < MIN(games, (deal + 1) * bots); game++) {
                Matchup *matchup = contest_add_matchup(contest, map, deal, bots);
                for (int bot = 0; bot < bots; bot++)
                    matchup->seats[(bot + game) % bots].entrant = bot;
            }
}

// Deal by deal, so that the first games already show how long the rest will take.
static void lay_out_solo(Contest *contest, int map, int deal) {
    for (int entrant = 0; entrant < entrant_count(contest); entrant++)
        contest_add_matchup(contest, map, deal, 1)->seats[0].entrant = entrant;
}

// Drawn from the names, so that other entrants do not change it. It decides who starts more often
// when the number of games is odd.
static int draw_first_seat(const Contest *contest, int map, int one, int other) {
    Seed draw =
        seed_derive(&contest_map(contest, map)->deals, contest_entrant(contest, one)->name, 1);
    return seed_derive(&draw, contest_entrant(contest, other)->name, 2).bytes[0] % 2;
}

static void lay_out_round_robin(Contest *contest, int map, int game) {
    for (int one = 0; one < entrant_count(contest); one++)
        for (int other = one + 1; other < entrant_count(contest); other++) {
            int seat = (draw_first_seat(contest, map, one, other) + game) % 2;
            Matchup *matchup = contest_add_matchup(contest, map, game / 2, 2);
            matchup->seats[seat].entrant = one;
            matchup->seats[1 - seat].entrant = other;
        }
}

// Appends the entrants of these intakes in a random order, and returns their number.
static int draw_entrants(const Contest *contest, int from_intake, int to_intake, Random *dice,
                         int *order) {
    int count = 0;
    for (int entrant = 0; entrant < entrant_count(contest); entrant++) {
        int intake = contest_entrant(contest, entrant)->intake;
        if (intake < from_intake || intake > to_intake)
            continue;
        int place = random_below(dice, count + 1);
        order[count++] = order[place];
        order[place] = entrant;
    }
    return count;
}

static int intake_size(const Contest *contest, int intake) {
    int size = 0;
    for (int entrant = 0; entrant < entrant_count(contest); entrant++)
        size += contest_entrant(contest, entrant)->intake == intake;
    return size;
}

// All groups are of one size, as a smaller one would have more grass each.
static int group_size(const Contest *contest) {
    int founders = intake_size(contest, 0);
    int groups = divide_up(founders, MIN(MAX_GROUP_SEATS, contest->game->max_seats));
    int size = divide_up(founders, MAX(groups, 1));
    return MAX(size, 2);
}

// The last group is made whole from the intake's other groups, or else from earlier intakes.
static void lay_out_intake(Contest *contest, int map, int deal, int intake) {
    int size = group_size(contest);
    // A group that stays together takes turns in every seat.
    int draw = intake_size(contest, intake) == size ? deal / size : deal;
    Seed seed = seed_derive(&contest_map(contest, map)->deals, "groups", (uint64_t)draw);
    Random dice = random_stream(&seed, "order");
    g_autofree int *order = g_new0(int, contest->entrants->len);
    int members = draw_entrants(contest, intake, intake, &dice, order);
    int known = members;
    if (members < size)
        known += draw_entrants(contest, 0, intake - 1, &dice, order + members);
    for (int first = 0; first < members; first += size) {
        Matchup *matchup = contest_add_matchup(contest, map, deal, size);
        for (int place = first; place < first + size; place++)
            matchup->seats[(place + deal) % size] =
                (Seating){.entrant = order[place % known], .fills_in = place >= members};
    }
}

static int last_intake(const Contest *contest) {
    int last = 0;
    for (int entrant = 0; entrant < entrant_count(contest); entrant++)
        last = MAX(last, contest_entrant(contest, entrant)->intake);
    return last;
}

static void lay_out_shared(Contest *contest, int map, int deal) {
    for (int intake = 0; intake <= last_intake(contest); intake++)
        lay_out_intake(contest, map, deal, intake);
}

static int default_games(const Contest *contest) {
    if (contest->format == FORMAT_MATCH)
        return entrant_count(contest);
    if (contest->format != FORMAT_ROUND_ROBIN)
        return DEFAULT_DEALS;
    return 2 * MAX(divide_up(DEFAULT_PAIRING_DEALS, map_count(contest)),
                   divide_up(DEFAULT_DEALS, entrant_count(contest) - 1));
}

bool formats_lay_out(Contest *contest, int games, GError **error) {
    static void (*const lay_out_round[FORMAT_COUNT])(Contest *, int map, int game) = {
        [FORMAT_SOLO] = lay_out_solo,
        [FORMAT_ROUND_ROBIN] = lay_out_round_robin,
        [FORMAT_SHARED] = lay_out_shared,
    };
    contest->games = games = games ? games : default_games(contest);
    bool in_pairs = contest->format == FORMAT_ROUND_ROBIN;
    int64_t entrants = contest->format == FORMAT_MATCH ? 1 : entrant_count(contest);
    int64_t total =
        (in_pairs ? entrants * (entrants - 1) / 2 : entrants) * map_count(contest) * games;
    if (total > MAX_GAMES)
        return error_usage(error,
                           "That makes %" G_GINT64_FORMAT " games, and the most is %d. Give a "
                           "smaller --games.",
                           total, MAX_GAMES);
    if (contest->format == FORMAT_MATCH) {
        lay_out_match(contest, games);
        return true;
    }
    contest->deals = in_pairs ? divide_up(games, 2) : games;
    for (int game = 0; game < games; game++)
        for (int map = 0; map < map_count(contest); map++)
            lay_out_round[contest->format](contest, map, game);
    return true;
}
