// Plays sheep with the defaults for people, and prints how long the game stays open, and how the
// built-in bots do. docs/rules.md has the method. Arguments are settings, as KEY=VALUE.
#include <stdio.h>

#include "bot/strategies/registry.h"
#include "common/games/sheep/rules.h"
#include "common/rules/play.h"
#include "sheep.pb-c.h"

enum {
    GAMES = 40,
    BOT_GAMES = 5,
    LAPSE_ONE_IN = 4, // a person is often a tick late with a turn
};

typedef struct {
    StrategyRun run;
    bool lapses;
    Move last;
} Player;

// Sums over games.
typedef struct {
    int games, width, height, wolves;
    int ticks, ticks_with_grass, sheep_ticks, ticks_alive, catches;
    int tufts, late_tufts; // eaten in all, and in the last quarter
    int upsets;            // no leader at the start of the last quarter won
    int first_seat_wins;
    double first_seat_points, other_points;
} Tally;

static char **given;

static Play *start_game(int seats, int number) {
    g_autoptr(Settings) settings = settings_new(&sheep_game);
    g_autoptr(GError) error = NULL;
    for (char **pair = given; *pair; pair++) {
        g_auto(GStrv) halves = g_strsplit(*pair, "=", 2);
        if (!settings_set(settings, halves[0], halves[1] ? halves[1] : "", &error))
            g_error("%s", error->message);
    }
    settings_use_defaults(settings, true);
    Seed seed = seed_derive(&(Seed){{(uint8_t)seats}}, "balance", (uint64_t)number);
    if (!settings_resolve(settings, seats, &seed, &error))
        g_error("%s", error->message);
    return play_new(settings, seats, &seed);
}

// "person" is `casual` with lapses, in which it repeats its last move.
static Player player_new(const char *name) {
    Player player = {.lapses = g_str_equal(name, "person"), .last = sheep_game.pacing->missed_move};
    strategy_choose(&player.run.choice, player.lapses ? "casual" : name, &sheep_game, NULL);
    return player;
}

static void play_tick(Play *play, Player *players, const Parlor__SheepView *view, int number,
                      Random *dice) {
    SeatSet waiting = play_waiting(play);
    FOR_EACH_SEAT (seat, waiting) {
        Player *player = &players[seat];
        Question question = {.game = &sheep_game,
                             .turn = play_turn(play, seat),
                             .seat = seat,
                             .seed = (uint32_t)(number * MAX_SEATS + seat),
                             .view = &view->base};
        const char *why = NULL;
        if (!player->lapses || random_below(dice, LAPSE_ONE_IN) > 0)
            player->last =
                play_read_move(play, seat, strategy_run_choose(&player->run, &question), &why);
        play_move(play, seat, player->last);
    }
    play_advance(play);
}

static SeatSet leaders(const Parlor__SheepView *view) {
    SeatSet seats = 0;
    int best = 0;
    for (size_t seat = 0; seat < view->n_sheep; seat++)
        best = MAX(best, view->sheep[seat]->score);
    for (size_t seat = 0; seat < view->n_sheep; seat++)
        seats |= view->sheep[seat]->score == best ? SEAT_BIT(seat) : 0;
    return seats;
}

static int tufts_eaten(const Parlor__SheepView *view) {
    int tufts = 0;
    for (size_t seat = 0; seat < view->n_sheep; seat++) {
        bool survived = view->played == view->ticks && view->sheep[seat]->alive;
        tufts += view->sheep[seat]->score - (survived ? SHEEP_SURVIVAL_POINTS : 0);
    }
    return tufts;
}

static void play_game_into(Tally *tally, int seats, const char *first, const char *others) {
    int number = tally->games++, early_tufts = 0;
    g_autoptr(Play) play = start_game(seats, number);
    g_autoptr(Scratch) scratch = scratch_new();
    Random dice = random_from_number((uint64_t)number);
    Player players[MAX_SEATS];
    for (int seat = 0; seat < seats; seat++)
        players[seat] = player_new(seat == 0 ? first : others);
    SeatSet early_leaders = 0, were_alive = 0;
    const Parlor__SheepView *view;
    for (;; play_tick(play, players, view, number, &dice)) {
        view = (const Parlor__SheepView *)play_view(play, SPECTATOR, scratch);
        if (view->played <= view->ticks * 3 / 4) {
            early_leaders = leaders(view);
            early_tufts = tufts_eaten(view);
        }
        if (play_is_over(play))
            break;
        SeatSet alive = 0;
        for (int seat = 0; seat < seats; seat++)
            alive |= view->sheep[seat]->alive ? SEAT_BIT(seat) : 0;
        tally->ticks_with_grass += view->n_grass > 0;
        tally->ticks_alive += __builtin_popcount(alive);
        tally->catches += __builtin_popcount(were_alive & ~alive);
        were_alive = alive;
    }
    tally->width = view->width;
    tally->height = view->height;
    tally->wolves = (int)view->n_wolves;
    tally->ticks += view->ticks;
    tally->sheep_ticks += view->ticks * seats;
    tally->tufts += tufts_eaten(view);
    tally->late_tufts += tufts_eaten(view) - early_tufts;
    Parlor__Outcome **outcomes = play_outcomes(play, scratch);
    bool leader_won = false;
    for (int seat = 0; seat < seats; seat++) {
        leader_won |= outcomes[seat]->rank == 1 && early_leaders & SEAT_BIT(seat);
        *(seat == 0 ? &tally->first_seat_points : &tally->other_points) += outcomes[seat]->score;
        strategy_run_clear(&players[seat].run);
    }
    tally->upsets += !leader_won;
    tally->first_seat_wins += outcomes[0]->rank == 1;
}

static Tally play_games(int games, int seats, const char *first, const char *others) {
    Tally tally = {0};
    while (tally.games < games)
        play_game_into(&tally, seats, first, others);
    return tally;
}

static double percent(int part, int whole) {
    return whole ? 100.0 * part / whole : 0;
}

static void print_balance(int seats) {
    Tally tally = play_games(GAMES, seats, "person", "person");
    printf("| %d | %d×%d | %d | %.0f%% | %.0f%% | %.1f | %.0f%% | %.0f%% |\n", seats, tally.width,
           tally.height, tally.wolves, percent(tally.ticks_with_grass, tally.ticks),
           percent(tally.ticks_alive, tally.sheep_ticks), (double)tally.catches / GAMES / seats,
           percent(tally.late_tufts, tally.tufts), percent(tally.upsets, GAMES));
}

static void print_bot(const char *bot, const char *rivals) {
    printf("| `%s` | `%s` |", bot, rivals);
    for (int seats = 2; seats <= 12; seats += 10) {
        Tally tally = play_games(BOT_GAMES, seats, bot, rivals);
        printf(" %.0f to %.0f, %d wins |", tally.first_seat_points / BOT_GAMES,
               tally.other_points / BOT_GAMES / (seats - 1), tally.first_seat_wins);
    }
    printf("\n");
}

int main(int count G_GNUC_UNUSED, char **arguments) {
    given = arguments + 1;
    setlinebuf(stdout);
    printf("| sheep | map | wolves | ticks with grass | time alive | times caught | grass eaten in "
           "the last quarter | leader overtaken |\n|---|---|---|---|---|---|---|---|\n");
    static const int flocks[] = {1, 2, 3, 4, 5, 8, 9, 12, 16}; // both ends of each size of map
    for (size_t i = 0; i < G_N_ELEMENTS(flocks); i++)
        print_balance(flocks[i]);
    printf("\n| bot | rivals | 2 sheep | 12 sheep |\n|---|---|---|---|\n");
    print_bot("casual", "person");
    print_bot("forager", "casual");
    print_bot("champion", "forager");
    return 0;
}
