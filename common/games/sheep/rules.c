#include "common/games/sheep/rules.h"

#include <stdlib.h>
#include <string.h>

#include "common/games/sheep/grass.h"
#include "common/games/sheep/options.h"
#include "common/games/sheep/starts.h"
#include "common/rules/settings.h"
#include "sheep.pb-c.h"

typedef struct {
    int start, cell;
    int score;
    int last_meal; // the tick of the last tuft eaten
    int meal;      // tufts eaten on the latest tick
    int caught_on; // a tick, or 0
} Sheep;

typedef struct {
    int cell; // where its step began
    int move;
} Wolf;

typedef struct {
    SheepField field;
    int ticks, played;
    int seats, wolf_count;
    int respawn; // ticks; 0 for never
    SeatSet alive;
    SeatSet returning; // caught, and back before the end
    SeatSet paused;    // those that sat out the latest tick
    Sheep sheep[MAX_SEATS];
    Wolf wolves[SHEEP_MAX_WOLVES];
    Random dice;
    SheepGrass grass;
    SheepCells stones;
} State;

static int cell_at(const State *state, SheepPlace place) {
    return sheep_field_cell(&state->field, place.x, place.y);
}

static void list_wolves(const State *state, int *cells) {
    for (int i = 0; i < state->wolf_count; i++)
        cells[i] = state->wolves[i].cell;
}

// Returns their number.
static int list_living_sheep(const State *state, int *cells) {
    int count = 0;
    FOR_EACH_SEAT (seat, state->alive)
        cells[count++] = state->sheep[seat].cell;
    return count;
}

static void place_sheep(State *state, const SheepMap *map, bool own_starts) {
    int starts[MAX_SEATS], wolves[SHEEP_MAX_WOLVES];
    list_wolves(state, wolves);
    for (int seat = 0; seat < state->seats; seat++) {
        int cell = cell_at(state, map->starts[seat % map->start_count]);
        bool is_taken = false;
        for (int other = 0; other < seat; other++)
            is_taken |= starts[other] == cell;
        if (own_starts && is_taken)
            cell = sheep_starts_add(&state->field, starts, seat, wolves, state->wolf_count,
                                    state->grass.tufts);
        starts[seat] = state->sheep[seat].start = state->sheep[seat].cell = cell;
    }
}

static void *start(const Settings *settings, int seats, const Seed *seed) {
    const char *text = settings_text(settings, "map");
    g_autofree SheepMap *map = sheep_map_read("map", text, strlen(text), NULL, NULL);
    g_assert(map); // resolving has read it once
    State *state = g_new0(State, 1);
    sheep_field_init(&state->field, map->width, map->height);
    state->ticks = settings_number(settings, "ticks");
    state->respawn = settings_number(settings, "respawn");
    state->dice = random_stream(seed, "wolves");

    for (int i = 0; i < map->stone_count; i++)
        state->field.blocked[cell_at(state, map->stones[i])] = true;
    state->stones = sheep_cells_new(map->stones, map->stone_count);
    state->grass = sheep_grass_new(&state->field, map, settings_number(settings, "regrow"));
    state->wolf_count = map->wolf_count;
    for (int i = 0; i < map->wolf_count; i++)
        state->wolves[i] = (Wolf){cell_at(state, map->wolves[i]), SHEEP_STAY};
    state->seats = seats;
    state->alive = SEAT_BIT(seats) - 1;
    place_sheep(state, map, settings_number(settings, "own_starts"));
    return state;
}

static void free_state(void *opaque) {
    State *state = opaque;
    sheep_grass_clear(&state->grass);
    sheep_cells_clear(&state->stones);
    g_free(state);
}

// A sheep that will return is still asked for moves, so that its turn stays the tick.
static SeatSet in_play(const void *opaque) {
    const State *state = opaque;
    return state->played < state->ticks ? state->alive | state->returning : 0;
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
    int prey_count = list_living_sheep(state, prey);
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

// All are fed before any grass goes, as sheep that arrive together each score it. The cell that a
// sheep leaves has grass only if it has just started or returned there.
static void graze(State *state, const Move *moves) {
    const uint16_t *tufts = state->grass.tufts;
    int eaten[2 * MAX_SEATS], count = 0;
    FOR_EACH_SEAT (seat, state->alive) {
        Sheep *sheep = &state->sheep[seat];
        int next = sheep_field_step(&state->field, sheep->cell, moves[seat]);
        sheep->meal = tufts[sheep->cell] + (next != sheep->cell ? tufts[next] : 0);
        sheep->score += sheep->meal;
        if (sheep->meal > 0) {
            sheep->last_meal = state->played;
            eaten[count++] = sheep->cell;
            eaten[count++] = next;
        }
    }
    sheep_grass_eat(&state->grass, eaten, count, state->played);
}

static void catch_sheep(State *state, int seat) {
    state->sheep[seat].caught_on = state->played;
    state->alive &= ~SEAT_BIT(seat);
    if (state->respawn && state->played + state->respawn < state->ticks)
        state->returning |= SEAT_BIT(seat);
}

static int ticks_to_return(const State *state, int seat) {
    return state->sheep[seat].caught_on + state->respawn - state->played;
}

static void bring_back(State *state, int seat) {
    Sheep *sheep = &state->sheep[seat];
    int wolves[SHEEP_MAX_WOLVES];
    list_wolves(state, wolves);
    sheep->cell = sheep_starts_return_cell(&state->field, sheep->start, wolves, state->wolf_count);
    sheep->caught_on = 0;
    state->returning &= ~SEAT_BIT(seat);
    state->alive |= SEAT_BIT(seat);
}

static void apply(void *opaque, const Move *moves) {
    State *state = opaque;
    state->played++;
    state->paused = state->returning;
    bool first_half = state->played % 2 == 1;
    if (first_half && state->wolf_count > 0)
        aim_wolves(state);
    graze(state, moves);

    SeatSet movers = state->alive;
    FOR_EACH_SEAT (seat, movers) {
        Sheep *sheep = &state->sheep[seat];
        if (meets_wolf(state, sheep->cell, moves[seat]))
            catch_sheep(state, seat);
        else if (state->played == state->ticks)
            sheep->score += SHEEP_SURVIVAL_POINTS;
        sheep->cell = sheep_field_step(&state->field, sheep->cell, moves[seat]);
    }
    for (int i = 0; !first_half && i < state->wolf_count; i++) {
        Wolf *wolf = &state->wolves[i];
        *wolf = (Wolf){wolf->cell + state->field.offset[wolf->move], SHEEP_STAY};
    }
    FOR_EACH_SEAT (seat, state->paused)
        if (ticks_to_return(state, seat) == 0)
            bring_back(state, seat);
    int cells[MAX_SEATS];
    int count = list_living_sheep(state, cells);
    sheep_grass_grow(&state->grass, cells, count, state->played);
}

static void retire(void *opaque, int seat) {
    State *state = opaque;
    state->alive &= ~SEAT_BIT(seat);
    state->returning &= ~SEAT_BIT(seat);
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
    if (state->returning & SEAT_BIT(seat)) {
        shown->pause_case = PARLOR__SHEEP_ANIMAL__PAUSE_RETURNS_IN;
        shown->returns_in = ticks_to_return(state, seat);
    }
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
    shown->n_grass = state->grass.standing.count;
    shown->grass = state->grass.standing.list;
    shown->n_stones = state->stones.count;
    shown->stones = state->stones.list;
    shown->regrow = state->grass.regrow;
    if (shown->regrow)
        shown->regrowing_case = PARLOR__SHEEP_VIEW__REGROWING_REGROW;
    shown->respawn = state->respawn;
    if (shown->respawn)
        shown->respawning_case = PARLOR__SHEEP_VIEW__RESPAWNING_RESPAWN;
    return &shown->base;
}

static bool is_parted_by_last_meal(const State *state, const Sheep *sheep) {
    for (const Sheep *other = state->sheep; other < state->sheep + state->seats; other++)
        if (other->score == sheep->score && other->last_meal != sheep->last_meal)
            return true;
    return false;
}

static void summarise(const void *opaque, int seat, GString *text) {
    const State *state = opaque;
    const Sheep *sheep = &state->sheep[seat];
    bool survived = state->alive & SEAT_BIT(seat) && state->played == state->ticks;
    int tufts = sheep->score - (survived ? SHEEP_SURVIVAL_POINTS : 0);
    g_string_append_printf(text, "%d tuft%s", tufts, tufts == 1 ? "" : "s");
    if (survived)
        g_string_append_printf(text, " and %d for surviving", SHEEP_SURVIVAL_POINTS);
    else if (sheep->caught_on)
        g_string_append_printf(text, "; caught on tick %d", sheep->caught_on);
    if (tufts > 0 && is_parted_by_last_meal(state, sheep))
        g_string_append_printf(text, "; last ate on tick %d", sheep->last_meal);
}

static Standing standing(const void *opaque, int seat) {
    const Sheep *sheep = &((const State *)opaque)->sheep[seat];
    return (Standing){.score = sheep->score, .tie_break = -sheep->last_meal};
}

static int compare_most_first(const void *one, const void *other) {
    return *(const uint16_t *)other - *(const uint16_t *)one;
}

// All the grass that a sheep has a path to, and the points for surviving. Grass that grows back
// counts each time, but only as far as a sheep could eat it: its first cell, and then one a tick.
static double ceiling(const void *opaque) {
    const State *state = opaque;
    int starts[MAX_SEATS], tufts = 0, cells = 0;
    int count = list_living_sheep(state, starts);
    uint16_t distances[SHEEP_MAX_CELLS], reached[SHEEP_MAX_CELLS];
    sheep_field_distances(&state->field, starts, count, distances);
    for (int cell = 0; cell < state->field.cell_count; cell++)
        if (distances[cell] != SHEEP_NO_PATH)
            reached[cells++] = state->grass.tufts[cell];
    qsort(reached, (size_t)cells, sizeof *reached, compare_most_first);
    int regrow = state->grass.regrow;
    int crops = regrow ? 1 + (state->ticks - 1) / (regrow + 1) : 1;
    int meals = regrow ? state->ticks + 1 : cells;
    for (int index = 0; index < cells && meals > 0; index++, meals -= crops)
        tufts += reached[index] * MIN(crops, meals);
    return SHEEP_SURVIVAL_POINTS + tufts;
}

static void narrate(const void *opaque, SeatSet movers, const Move *moves, const char *const *names,
                    GString *line) {
    const State *state = opaque;
    g_string_append_printf(line, "tick %d.", state->played);
    FOR_EACH_SEAT (seat, movers) {
        const Sheep *sheep = &state->sheep[seat];
        if (state->paused & SEAT_BIT(seat)) {
            g_string_append_printf(line, " %s: %s (%d).", names[seat],
                                   sheep->caught_on ? "waits" : "returns", sheep->score);
            continue;
        }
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
             "equals, the sheep that finished eating first.\n"
             "Where people play, grass grows back and a caught sheep soon returns.",
    .min_seats = 1,
    .max_seats = MAX_SEATS,
    .length_key = "ticks",
    .out_keeps_rank = true,
    .same_view_for_all = true,
    .pacing = &sheep_pacing,
    .settings = sheep_options,
    .presets = sheep_presets,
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
    .summarise = summarise,
    .ceiling = ceiling,
    .narrate = narrate,
};
