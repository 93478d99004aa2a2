#include "common/games/sheep/rules.h"

#include <string.h>

#include "common/games/sheep/field.h"
#include "common/games/sheep/map.h"
#include "common/games/sheep/options.h"
#include "common/rules/settings.h"
#include "sheep.pb-c.h"

typedef struct {
    int cell;
    int score;
    int last_meal; // the tick of the last tuft eaten
    int meal;      // tufts eaten on the latest tick
    int caught_on; // a tick, or 0
} Sheep;

typedef struct {
    int cell; // where its step began
    int move;
} Wolf;

// Kept in the view's own form, so that a view costs the same on any map.
typedef struct {
    size_t count;
    Parlor__SheepCell **list;
    Parlor__SheepCell *storage;
} Cells;

typedef struct {
    SheepField field;
    int ticks, played;
    int seats, wolf_count;
    SeatSet alive;
    Sheep sheep[MAX_SEATS];
    Wolf wolves[SHEEP_MAX_WOLVES];
    Random dice;
    uint16_t *tufts; // by cell
    Cells grass, stones;
} State;

static Cells cells_new(const SheepPlace *places, int count) {
    Cells cells = {(size_t)count, g_new(Parlor__SheepCell *, (size_t)count),
                   g_new(Parlor__SheepCell, (size_t)count)};
    for (int i = 0; i < count; i++) {
        cells.list[i] = &cells.storage[i];
        parlor__sheep_cell__init(cells.list[i]);
        cells.list[i]->x = places[i].x;
        cells.list[i]->y = places[i].y;
    }
    return cells;
}

static int cell_at(const State *state, SheepPlace place) {
    return sheep_field_cell(&state->field, place.x, place.y);
}

static void *start(const Settings *settings, int seats, const Seed *seed) {
    const char *text = settings_text(settings, "map");
    g_autofree SheepMap *map = sheep_map_read("map", text, strlen(text), NULL, NULL);
    g_assert(map); // resolving has read it once
    State *state = g_new0(State, 1);
    sheep_field_init(&state->field, map->width, map->height);
    state->ticks = settings_number(settings, "ticks");
    state->dice = random_stream(seed, "wolves");

    state->seats = seats;
    state->alive = SEAT_BIT(seats) - 1;
    for (int seat = 0; seat < seats; seat++)
        state->sheep[seat].cell = cell_at(state, map->starts[seat % map->start_count]);
    state->wolf_count = map->wolf_count;
    for (int i = 0; i < map->wolf_count; i++)
        state->wolves[i] = (Wolf){cell_at(state, map->wolves[i]), SHEEP_STAY};

    state->tufts = g_new0(uint16_t, (size_t)state->field.cell_count);
    for (int i = 0; i < map->tuft_count; i++)
        state->tufts[cell_at(state, map->tufts[i])]++;
    for (int i = 0; i < map->stone_count; i++)
        state->field.blocked[cell_at(state, map->stones[i])] = true;
    state->grass = cells_new(map->tufts, map->tuft_count);
    state->stones = cells_new(map->stones, map->stone_count);
    return state;
}

static void free_state(void *opaque) {
    State *state = opaque;
    g_free(state->grass.list);
    g_free(state->grass.storage);
    g_free(state->stones.list);
    g_free(state->stones.storage);
    g_free(state->tufts);
    g_free(state);
}

static SeatSet in_play(const void *opaque) {
    const State *state = opaque;
    return state->played < state->ticks ? state->alive : 0;
}

static int legal(const void *state G_GNUC_UNUSED, int seat G_GNUC_UNUSED, Move *moves) {
    for (Move move = 0; move < SHEEP_MOVES; move++)
        moves[move] = move;
    return SHEEP_MOVES;
}

static Move read_move(const void *state G_GNUC_UNUSED, int seat G_GNUC_UNUSED, const char *word,
                      const char **why) {
    static const struct {
        const char *word;
        Move move;
    } norwegian[] = {{"opp", SHEEP_UP},
                     {"ned", SHEEP_DOWN},
                     {"venstre", SHEEP_LEFT},
                     {"hoeyre", SHEEP_RIGHT},
                     {"høyre", SHEEP_RIGHT}};
    for (Move move = 0; move < SHEEP_MOVES; move++)
        if (strcmp(word, sheep_move_name(move)) == 0)
            return move;
    for (size_t i = 0; i < G_N_ELEMENTS(norwegian); i++)
        if (strcmp(word, norwegian[i].word) == 0)
            return norwegian[i].move;
    *why = "A move is up, down, left, right or stay.";
    return MOVE_REFUSED;
}

static void aim_wolves(State *state) {
    int prey[MAX_SEATS];
    int prey_count = 0;
    FOR_EACH_SEAT (seat, state->alive)
        prey[prey_count++] = state->sheep[seat].cell;
    uint16_t distances[SHEEP_MAX_CELLS];
    sheep_field_distances(&state->field, prey, prey_count, distances);
    for (Wolf *wolf = state->wolves; wolf < state->wolves + state->wolf_count; wolf++) {
        int ways[SHEEP_DIRECTIONS];
        int count = sheep_field_ways(&state->field, distances, wolf->cell, ways);
        wolf->move = count > 0 ? ways[random_below(&state->dice, count)] : SHEEP_STAY;
    }
}

static bool meets_wolf(const State *state, int cell, Move move) {
    const SheepField *field = &state->field;
    if (sheep_field_step(field, cell, move) == cell)
        move = SHEEP_STAY;
    for (const Wolf *wolf = state->wolves; wolf < state->wolves + state->wolf_count; wolf++)
        if (sheep_is_caught(sheep_field_x(field, cell) - sheep_field_x(field, wolf->cell),
                            sheep_field_y(field, cell) - sheep_field_y(field, wolf->cell), move,
                            wolf->move, state->played % 2 == 0))
            return true;
    return false;
}

static void drop_eaten_grass(State *state) {
    Cells *grass = &state->grass;
    size_t kept = 0;
    for (size_t i = 0; i < grass->count; i++)
        if (state->tufts[sheep_field_cell(&state->field, grass->list[i]->x, grass->list[i]->y)])
            grass->list[kept++] = grass->list[i];
    grass->count = kept;
}

// All are fed before any grass goes, as sheep that arrive together each score it. The cell that a
// sheep leaves has grass only on the first tick.
static void graze(State *state, const Move *moves) {
    bool any_ate = false;
    FOR_EACH_SEAT (seat, state->alive) {
        Sheep *sheep = &state->sheep[seat];
        int next = sheep_field_step(&state->field, sheep->cell, moves[seat]);
        sheep->meal = state->tufts[sheep->cell] + (next != sheep->cell ? state->tufts[next] : 0);
        sheep->score += sheep->meal;
        if (sheep->meal > 0) {
            sheep->last_meal = state->played;
            any_ate = true;
        }
    }
    FOR_EACH_SEAT (seat, state->alive) {
        int cell = state->sheep[seat].cell;
        state->tufts[cell] = 0;
        state->tufts[sheep_field_step(&state->field, cell, moves[seat])] = 0;
    }
    if (any_ate)
        drop_eaten_grass(state);
}

static void apply(void *opaque, const Move *moves) {
    State *state = opaque;
    state->played++;
    bool first_half = state->played % 2 == 1;
    if (first_half && state->wolf_count > 0)
        aim_wolves(state);
    graze(state, moves);

    SeatSet movers = state->alive;
    FOR_EACH_SEAT (seat, movers) {
        Sheep *sheep = &state->sheep[seat];
        if (meets_wolf(state, sheep->cell, moves[seat])) {
            sheep->caught_on = state->played;
            state->alive &= ~SEAT_BIT(seat);
        } else if (state->played == state->ticks) {
            sheep->score += SHEEP_SURVIVAL_POINTS;
        }
        sheep->cell = sheep_field_step(&state->field, sheep->cell, moves[seat]);
    }
    for (int i = 0; !first_half && i < state->wolf_count; i++) {
        Wolf *wolf = &state->wolves[i];
        *wolf = (Wolf){wolf->cell + state->field.offset[wolf->move], SHEEP_STAY};
    }
}

static void retire(void *opaque, int seat) {
    State *state = opaque;
    state->alive &= ~SEAT_BIT(seat);
}

static Parlor__SheepAnimal *view_sheep(const State *state, int seat, Scratch *scratch) {
    const Sheep *sheep = &state->sheep[seat];
    Parlor__SheepAnimal *shown = SCRATCH_ARRAY(scratch, Parlor__SheepAnimal, 1);
    parlor__sheep_animal__init(shown);
    shown->x = sheep_field_x(&state->field, sheep->cell);
    shown->y = sheep_field_y(&state->field, sheep->cell);
    shown->score = sheep->score;
    shown->alive = (state->alive & SEAT_BIT(seat)) != 0;
    shown->caught = sheep->caught_on > 0;
    return shown;
}

static Parlor__SheepWolf *view_wolf(const State *state, const Wolf *wolf, Scratch *scratch) {
    Parlor__SheepWolf *shown = SCRATCH_ARRAY(scratch, Parlor__SheepWolf, 1);
    parlor__sheep_wolf__init(shown);
    shown->x = sheep_field_x(&state->field, wolf->cell);
    shown->y = sheep_field_y(&state->field, wolf->cell);
    shown->to_x = shown->x + sheep_move_x[wolf->move];
    shown->to_y = shown->y + sheep_move_y[wolf->move];
    return shown;
}

static const ProtobufCMessage *view(const void *opaque, int seat G_GNUC_UNUSED, Scratch *scratch) {
    const State *state = opaque;
    Parlor__SheepView *shown = SCRATCH_ARRAY(scratch, Parlor__SheepView, 1);
    parlor__sheep_view__init(shown);
    shown->width = state->field.width;
    shown->height = state->field.height;
    shown->ticks = state->ticks;
    shown->played = state->played;
    shown->n_sheep = (size_t)state->seats;
    shown->sheep = SCRATCH_ARRAY(scratch, Parlor__SheepAnimal *, shown->n_sheep);
    for (int i = 0; i < state->seats; i++)
        shown->sheep[i] = view_sheep(state, i, scratch);
    shown->n_wolves = (size_t)state->wolf_count;
    shown->wolves = SCRATCH_ARRAY(scratch, Parlor__SheepWolf *, shown->n_wolves);
    for (int i = 0; i < state->wolf_count; i++)
        shown->wolves[i] = view_wolf(state, &state->wolves[i], scratch);
    shown->n_grass = state->grass.count;
    shown->grass = state->grass.list;
    shown->n_stones = state->stones.count;
    shown->stones = state->stones.list;
    return &shown->base;
}

static Standing standing(const void *opaque, int seat) {
    const Sheep *sheep = &((const State *)opaque)->sheep[seat];
    return (Standing){.score = sheep->score, .tie_break = -sheep->last_meal};
}

// All the grass that a sheep has a path to, and the points for surviving.
static double ceiling(const void *opaque) {
    const State *state = opaque;
    int starts[MAX_SEATS], points = SHEEP_SURVIVAL_POINTS;
    for (int seat = 0; seat < state->seats; seat++)
        starts[seat] = state->sheep[seat].cell;
    uint16_t distances[SHEEP_MAX_CELLS];
    sheep_field_distances(&state->field, starts, state->seats, distances);
    for (int cell = 0; cell < state->field.cell_count; cell++)
        if (distances[cell] != SHEEP_NO_PATH)
            points += state->tufts[cell];
    return points;
}

static void narrate(const void *opaque, SeatSet movers, const Move *moves, const char *const *names,
                    GString *line) {
    const State *state = opaque;
    g_string_append_printf(line, "tick %d.", state->played);
    FOR_EACH_SEAT (seat, movers) {
        const Sheep *sheep = &state->sheep[seat];
        g_string_append_printf(line, " %s: %s", names[seat], sheep_move_name(moves[seat]));
        if (sheep->meal > 0)
            g_string_append_printf(line, ", eats %d", sheep->meal);
        if (sheep->caught_on > 0)
            g_string_append(line, ", is caught");
        else if (state->played == state->ticks)
            g_string_append(line, ", survives");
        g_string_append_printf(line, " (%d).", sheep->score);
    }
}

const Game sheep_game = {
    .name = "sheep",
    .title = "Sheep and wolves",
    .rules = "Each tick your sheep goes up, down, left or right, or stays. A tuft of\n"
             "grass is 1 point, and being alive after the last tick is 10 more.\n"
             "Wolves hunt the nearest sheep at half your speed, and catch it by\n"
             "overlapping it at all. Stones stop everyone. Most points wins; between\n"
             "equals, the sheep that finished eating first.",
    .min_seats = 1,
    .max_seats = MAX_SEATS,
    .out_keeps_rank = true,
    .same_view_for_all = true,
    .pacing = &sheep_pacing,
    .settings = sheep_options,
    .view_type = &parlor__sheep_view__descriptor,
    .resolve = sheep_options_resolve,
    .start = start,
    .free = free_state,
    .in_play = in_play,
    .due = in_play,
    .legal = legal,
    .read_move = read_move,
    .move_text = sheep_move_name,
    .apply = apply,
    .retire = retire,
    .view = view,
    .standing = standing,
    .ceiling = ceiling,
    .narrate = narrate,
};
