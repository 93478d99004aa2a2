// The solution for one wolf, against a plain search over every tick that shares no code with it.
#include "bot/strategies/sheep/safety/situation.h"
#include "bot/strategies/sheep/strategies.h"
#include "tests/unit/sheep_match.h"
#include "tests/unit/unit.h"

enum {
    WIDTH = 7,
    HEIGHT = 6,
    CELLS = (WIDTH + 2) * (HEIGHT + 2),
    TICKS = 40,
    MAPS = 30,
};

typedef struct {
    SheepField field;
    WolfMode mode;
    uint16_t distances[CELLS][CELLS];
    int8_t known[TICKS][CELLS][CELLS][SHEEP_MOVES]; // one more than `lasts`; 0 if not yet
} Oracle;

// So full of stones that on many of them the sheep is lost.
static char *cramped_map(int seed) {
    Random dice = random_from_number((uint64_t)seed);
    char *text = g_strnfill((WIDTH + 1) * HEIGHT, '\n');
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            text[y * (WIDTH + 1) + x] = "XXX**....."[random_below(&dice, 10)];
    text[2 * (WIDTH + 1) + 1] = 'S';
    text[3 * (WIDTH + 1) + 4] = 'W';
    return text;
}

static Oracle *oracle_new(const Parlor__SheepView *view, WolfMode mode) {
    Oracle *oracle = g_new0(Oracle, 1);
    SheepField *field = &oracle->field;
    oracle->mode = mode;
    sheep_field_init(field, WIDTH, HEIGHT);
    for (size_t i = 0; i < view->n_stones; i++)
        field->blocked[sheep_field_cell(field, view->stones[i]->x, view->stones[i]->y)] = true;
    for (int cell = 0; cell < CELLS; cell++)
        if (!field->blocked[cell])
            sheep_field_distances(field, &cell, 1, oracle->distances[cell]);
    return oracle;
}

static MoveSet oracle_ways(const Oracle *oracle, int wolf, int sheep) {
    const uint16_t *distances = oracle->distances[sheep];
    MoveSet ways = 0;
    for (int way = 0; way < SHEEP_DIRECTIONS; way++) {
        int next = sheep_field_step(&oracle->field, wolf, way);
        if (next != wolf && (oracle->mode == WOLF_ROAMS || distances[next] < distances[wolf]))
            ways |= MOVE_BIT(way);
    }
    return ways ? ways : MOVE_BIT(SHEEP_STAY);
}

static int lasts(Oracle *oracle, int played, int sheep, int wolf, int way);

// The ticks lived in all after this move, against the worst of the wolf's ways.
static int lasts_after(Oracle *oracle, int played, int sheep, int move, int wolf, MoveSet ways) {
    const SheepField *field = &oracle->field;
    int next = sheep_field_step(field, sheep, move), least = TICKS;
    bool second_half = played % 2;
    while (ways) {
        int way = take_move(&ways);
        if (sheep_is_caught(sheep_field_x(field, sheep) - sheep_field_x(field, wolf),
                            sheep_field_y(field, sheep) - sheep_field_y(field, wolf),
                            next == sheep ? SHEEP_STAY : move, way, second_half))
            return played;
        int ticks = second_half
                        ? lasts(oracle, played + 1, next, wolf + field->offset[way], SHEEP_STAY)
                        : lasts(oracle, played + 1, next, wolf, way);
        least = MIN(least, ticks);
    }
    return least;
}

static int lasts(Oracle *oracle, int played, int sheep, int wolf, int way) {
    if (played == TICKS)
        return TICKS;
    int8_t *known = &oracle->known[played][sheep][wolf][way];
    if (!*known) {
        MoveSet ways = played % 2 ? MOVE_BIT(way) : oracle_ways(oracle, wolf, sheep);
        int most = 0;
        for (int move = 0; move < SHEEP_MOVES && most < TICKS; move++) {
            int ticks = lasts_after(oracle, played, sheep, move, wolf, ways);
            most = MAX(most, ticks);
        }
        *known = (int8_t)(most + 1);
    }
    return *known - 1;
}

static void assert_position_agrees(Oracle *oracle, const CaptureTimes *captures, MoveSet moves,
                                   int sheep, int wolf) {
    Threat threat = {wolf, oracle_ways(oracle, wolf, sheep), false};
    MoveSet safe = capture_times_safe_moves(captures, threat, sheep, moves, TICKS);
    while (moves) {
        int move = take_move(&moves);
        int expected = lasts_after(oracle, 0, sheep, move, wolf, threat.ways);
        assert_int_equal(MIN(capture_times_after(captures, threat, sheep, move) - 1, TICKS),
                         expected);
        assert_int_equal((safe & MOVE_BIT(move)) != 0, expected == TICKS);
    }
}

static void assert_map_agrees(int seed, WolfMode mode) {
    g_autofree char *map = cramped_map(seed);
    g_autoptr(SheepMatch) match = sheep_match_new(map, 1, TICKS, 0);
    g_autofree Oracle *oracle = oracle_new(match->view, mode);
    Terrain *terrain = terrain_new(match->view);
    CaptureTimes *captures = capture_times_new(terrain, mode);
    // In small pieces, as on a map too large to solve in one move.
    for (int piece = 0; piece < CELLS * CELLS; piece++)
        capture_times_solve(captures, TICKS, 1);
    for (int sheep = 0; sheep < CELLS; sheep++)
        for (int wolf = 0; wolf < CELLS; wolf++)
            if (wolf != sheep && !oracle->field.blocked[wolf] && !oracle->field.blocked[sheep])
                assert_position_agrees(oracle, captures, terrain->open[sheep], sheep, wolf);
    capture_times_free(captures);
    terrain_free(terrain);
}

TEST(the_tick_of_capture_is_exact_for_a_wolf_that_chases) {
    for (int seed = 0; seed < MAPS / 2; seed++)
        assert_map_agrees(seed, WOLF_CHASES);
}

TEST(the_tick_of_capture_is_exact_for_a_wolf_that_may_go_anywhere) {
    for (int seed = MAPS / 2; seed < MAPS; seed++)
        assert_map_agrees(seed, WOLF_ROAMS);
}

TEST(the_champion_lives_at_least_as_long_as_can_be_proved) {
    int lost = 0;
    for (int seed = 0; seed < MAPS; seed++) {
        g_autofree char *map = cramped_map(seed);
        g_autoptr(SheepMatch) match = sheep_match_new(map, 1, TICKS, seed);
        g_autofree Oracle *oracle = oracle_new(match->view, WOLF_CHASES);
        int proved = lasts(oracle, 0, sheep_field_cell(&oracle->field, 1, 2),
                           sheep_field_cell(&oracle->field, 4, 3), SHEEP_STAY);
        lost += proved < TICKS;
        sheep_match_run(match, (const Strategy *[]){&sheep_champion});
        assert_in_range(match->view->played - match->view->sheep[0]->caught, proved, TICKS);
    }
    assert_in_range(lost, 1, MAPS / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tick_of_capture_is_exact_for_a_wolf_that_chases),
        cmocka_unit_test(the_tick_of_capture_is_exact_for_a_wolf_that_may_go_anywhere),
        cmocka_unit_test(the_champion_lives_at_least_as_long_as_can_be_proved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
