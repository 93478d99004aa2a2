// What the proofs call safe, against the real rules.
#include "bot/strategies/sheep/safety/proof.h"
#include "common/games/sheep/rules.h"
#include "tests/unit/playing.h"
#include "tests/unit/unit.h"

enum {
    WIDTH = 10,
    HEIGHT = 7,
    GAMES = 40,
};

static Play *cramped_game(int seats, int wolves, Random *dice) {
    g_autofree char *map = g_strnfill((WIDTH + 1) * HEIGHT, '\n');
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            map[y * (WIDTH + 1) + x] = "XX**......"[random_below(dice, 10)];
    map[2 * (WIDTH + 1) + 1] = 'S';
    for (int wolf = 0; wolf < wolves; wolf++)
        map[(1 + 2 * wolf) * (WIDTH + 1) + 8] = 'W';
    g_autofree char *pairs =
        g_strdup_printf("map=%s|ticks=70|respawn=3|regrow=5|own_starts=1", map);
    return playing_start(&sheep_game, seats, pairs, map);
}

// Any move that keeps the promise, so that the sheep lives as dangerously as the proofs allow.
static int daring_move(int ticks[SHEEP_MOVES], int owed, Random *dice) {
    MoveSet moves = 0;
    for (int move = 0; move < SHEEP_MOVES; move++)
        moves |= ticks[move] >= owed ? MOVE_BIT(move) : 0;
    assert_true(moves != 0);
    return pick_move(moves, random_next(dice));
}

// A path ends early once no wolf can arrive in time.
static int move_to(const Situation *situation, int from, int to) {
    int move = 0;
    while (move < SHEEP_STAY && from + situation->terrain->field.offset[move] != to)
        move++;
    return move;
}

static void hold_to_promises(int seats, int wolves) {
    Random dice = random_from_number((uint64_t)seats * 10 + (uint64_t)wolves);
    int captures = 0, promised_ticks = 0;
    for (int game = 0; game < GAMES; game++) {
        g_autoptr(Play) play = cramped_game(seats, wolves, &dice);
        g_autoptr(Scratch) scratch = scratch_new();
        g_autofree Situation *situation = g_new0(Situation, 1);
        EscapePath path = {0};
        for (int promised = 0, began = 0; play_waiting(play) & SEAT_BIT(0);) {
            const Parlor__SheepView *view = (const void *)play_view(play, 0, scratch);
            int own = SHEEP_STAY;
            if (view->sheep[0]->alive) {
                Predicament now = proof_read(situation, view, 0);
                int ticks[SHEEP_MOVES];
                proof_safe_ticks(situation, &now, ticks);
                bool follows_path = seats == 1 && wolves > 1;
                if (!follows_path && random_below(&dice, 5) == 0)
                    promised = 0;
                if (follows_path && view->played < promised) {
                    own =
                        move_to(situation, now.animals.sheep[0], path.cells[view->played - began]);
                } else {
                    own = daring_move(ticks, promised - view->played, &dice);
                    promised = MAX(promised, view->played + ticks[own]);
                    path = situation->escapes[own];
                    began = view->played;
                }
            }
            SeatSet waiting = play_waiting(play);
            FOR_EACH_SEAT (seat, waiting)
                play_move(play, seat, seat ? random_below(&dice, SHEEP_MOVES) : own);
            play_advance(play);
            view = (const void *)play_view(play, 0, scratch);
            assert_true(view->sheep[0]->alive || view->played > promised);
            captures += !view->sheep[0]->alive;
            promised_ticks += view->played <= promised;
        }
        situation_clear(situation);
    }
    assert_true(captures > 0);
    assert_true(promised_ticks > GAMES * 20);
}

TEST(a_lone_sheep_outlasts_one_wolf_as_promised) {
    hold_to_promises(1, 1);
}

TEST(a_sheep_among_rivals_that_return_outlasts_one_wolf_as_promised) {
    hold_to_promises(3, 1);
}

TEST(a_lone_sheep_outlasts_several_wolves_as_promised) {
    hold_to_promises(1, 2);
}

TEST(a_sheep_among_rivals_that_return_outlasts_several_wolves_as_promised) {
    hold_to_promises(3, 3);
}

TEST(against_one_wolf_a_cell_is_lost_exactly_when_no_move_is_safe) {
    Random dice = random_from_number(5);
    int lost = 0, safe = 0;
    for (int game = 0; game < GAMES; game++) {
        g_autoptr(Play) play = cramped_game(1, 1, &dice);
        g_autoptr(Scratch) scratch = scratch_new();
        g_autofree Situation *situation = g_new0(Situation, 1);
        for (; !play_is_over(play); play_advance(play)) {
            const Parlor__SheepView *view = (const void *)play_view(play, 0, scratch);
            play_move(play, 0, random_below(&dice, SHEEP_MOVES));
            if (!view->sheep[0]->alive)
                continue;
            Predicament now = proof_read(situation, view, 0);
            int ticks[SHEEP_MOVES];
            proof_safe_ticks(situation, &now, ticks);
            bool is_lost =
                keep_highest(&(MoveSet){MOVE_BIT(SHEEP_MOVES) - 1}, ticks) < now.ticks_left;
            g_autoptr(GArray) cells = g_array_new(false, false, sizeof(int));
            proof_lost_cells(situation, &now, cells);
            bool is_shaded = false;
            for (guint i = 0; i < cells->len; i++)
                is_shaded |= g_array_index(cells, int, i) == now.animals.sheep[0];
            assert_int_equal(is_shaded, is_lost);
            lost += is_lost;
            safe += !is_lost;
        }
        situation_clear(situation);
    }
    assert_true(lost > 10 && safe > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_sheep_outlasts_one_wolf_as_promised),
        cmocka_unit_test(a_sheep_among_rivals_that_return_outlasts_one_wolf_as_promised),
        cmocka_unit_test(a_lone_sheep_outlasts_several_wolves_as_promised),
        cmocka_unit_test(a_sheep_among_rivals_that_return_outlasts_several_wolves_as_promised),
        cmocka_unit_test(against_one_wolf_a_cell_is_lost_exactly_when_no_move_is_safe),
    };
    return cmocka_run_group_tests_name("sheep proofs", tests, NULL, NULL);
}
