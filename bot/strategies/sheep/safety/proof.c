#include "bot/strategies/sheep/safety/proof.h"

#include <string.h>

#include "bot/strategies/sheep/safety/escape.h"

Predicament proof_read(Situation *situation, const Parlor__SheepView *view, int seat) {
    situation_read(situation, &(Question){.seat = seat, .turn = 1, .view = &view->base});
    bool is_alone = true;
    for (size_t other = 0; other < view->n_sheep; other++)
        if ((int)other != seat)
            is_alone &= !view->sheep[other]->alive && view->sheep[other]->returns_in == 0;
    // A wolf that found no sheep to aim at waits out its step, also when one returns halfway.
    return (Predicament){situation->animals, situation->sheep_count, situation->ticks_left,
                         view->played % 2 == 1, is_alone};
}

// Each map is solved once, for the longest game, so that all answers have the same bounded cost.
static const CaptureTimes *enter(Situation *situation, const Predicament *predicament) {
    WolfMode mode = predicament->is_alone ? WOLF_CHASES : WOLF_ROAMS;
    situation->ticks_left = SHEEP_MAX_TICKS;
    if (!situation->captures_by_mode[mode])
        situation_capture_times(situation, mode);
    situation->animals = predicament->animals;
    situation->sheep_count = predicament->sheep_count;
    situation->ticks_left = predicament->ticks_left;
    situation->second_half = predicament->second_half;
    return situation->captures_by_mode[mode];
}

static Threat threat_of(const Situation *situation, int wolf) {
    return situation_threat(situation, &situation->animals, wolf, situation->second_half);
}

// Where the wolves may be, and where the sheep can be without having met any. All are by cell.
typedef struct {
    uint8_t wolf_ways[SHEEP_MAX_CELLS];
    uint8_t first_moves[SHEEP_MAX_CELLS]; // those that begin a clear path to the cell
} Spread;

static MoveSet clear_moves(const Terrain *terrain, const Spread *spread, int sheep,
                           bool second_half) {
    const SheepField *field = &terrain->field;
    MoveSet moves = terrain->open[sheep];
    int right = MIN(terrain->x[sheep] + CATCH_RANGE, field->width - 1);
    int bottom = MIN(terrain->y[sheep] + CATCH_RANGE, field->height - 1);
    for (int y = MAX(terrain->y[sheep] - CATCH_RANGE, 0); y <= bottom && moves; y++)
        for (int x = MAX(terrain->x[sheep] - CATCH_RANGE, 0); x <= right; x++) {
            int wolf = sheep_field_cell(field, x, y);
            for (MoveSet ways = spread->wolf_ways[wolf]; ways;)
                moves &= terrain_dodges(terrain, sheep, wolf, take_move(&ways), second_half);
        }
    return moves;
}

// Returns the first moves whose paths last through this tick too.
static MoveSet spread_one_tick(const Terrain *terrain, Spread *spread, bool is_first,
                               bool second_half) {
    const int *offset = terrain->field.offset;
    Spread next = {0};
    MoveSet lasting = 0;
    for (int cell = 0; cell < terrain->field.cell_count; cell++) {
        MoveSet moves =
            spread->first_moves[cell] ? clear_moves(terrain, spread, cell, second_half) : 0;
        while (moves) {
            int move = take_move(&moves);
            MoveSet firsts = is_first ? MOVE_BIT(move) : spread->first_moves[cell];
            next.first_moves[cell + offset[move]] |= (uint8_t)firsts;
            lasting |= firsts;
        }
        if (!second_half)
            next.wolf_ways[cell] = spread->wolf_ways[cell];
        for (MoveSet ways = second_half ? spread->wolf_ways[cell] : 0; ways;) {
            int end = cell + offset[take_move(&ways)];
            next.wolf_ways[end] = terrain->open[end] | MOVE_BIT(SHEEP_STAY);
        }
    }
    *spread = next;
    return lasting;
}

// Rivals may draw the wolves anywhere, so a path must avoid every cell that one has time to reach.
static void outrun_all(const Situation *situation, int horizon, int ticks[SHEEP_MOVES]) {
    Spread spread = {0};
    spread.first_moves[situation->animals.sheep[0]] = MOVE_BIT(SHEEP_STAY);
    for (int wolf = 0; wolf < situation->wolf_count; wolf++) {
        Threat threat = threat_of(situation, wolf);
        spread.wolf_ways[threat.cell] |= (uint8_t)threat.ways;
    }
    for (int tick = 0; tick < horizon; tick++) {
        MoveSet lasting = spread_one_tick(situation->terrain, &spread, tick == 0,
                                          (situation->second_half + tick) % 2);
        if (!lasting)
            return;
        while (lasting)
            ticks[take_move(&lasting)] = tick + 1;
    }
}

void proof_safe_ticks(Situation *situation, const Predicament *predicament,
                      int ticks[SHEEP_MOVES]) {
    const CaptureTimes *captures = enter(situation, predicament);
    int sheep = situation->animals.sheep[0], horizon = MIN(situation->ticks_left, ESCAPE_HORIZON);
    memset(ticks, 0, sizeof *ticks * SHEEP_MOVES);
    if (situation->wolf_count > 1 && !predicament->is_alone) {
        outrun_all(situation, horizon, ticks);
        return;
    }
    for (MoveSet moves = situation->terrain->open[sheep]; moves;) {
        int move = take_move(&moves);
        if (situation->wolf_count == 0) {
            ticks[move] = situation->ticks_left;
        } else if (situation->wolf_count == 1) {
            int caught_on = capture_times_after(captures, threat_of(situation, 0), sheep, move);
            int known = MIN(capture_times_known_ticks(captures), situation->ticks_left);
            ticks[move] = MIN(caught_on - 1, known);
        } else {
            ticks[move] = escape_proved_ticks(situation, captures, move, horizon);
        }
    }
}

static MoveSet saving_moves(const Situation *situation, const CaptureTimes *captures, int sheep) {
    MoveSet moves = situation->terrain->open[sheep];
    for (int index = 0; index < situation->wolf_count && moves; index++) {
        // Finding the wolf's ways is the dear part, and for most cells they make no difference.
        Threat any = {situation->animals.wolves[index].cell, 0, situation->second_half};
        any.ways = situation->terrain->open[any.cell];
        if (situation->second_half ||
            capture_times_safe_moves(captures, any, sheep, moves, situation->ticks_left) != moves)
            moves = capture_times_safe_moves(captures, threat_of(situation, index), sheep, moves,
                                             situation->ticks_left);
    }
    return moves;
}

void proof_lost_cells(Situation *situation, const Predicament *predicament, GArray *cells) {
    const CaptureTimes *captures = enter(situation, predicament);
    const SheepField *field = &situation->terrain->field;
    for (int cell = 0; cell < field->cell_count; cell++) {
        situation->animals.sheep[0] = (uint16_t)cell;
        if (!field->blocked[cell] && !saving_moves(situation, captures, cell))
            g_array_append_val(cells, cell);
    }
}
