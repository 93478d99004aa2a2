#include "bot/strategies/sheep/safety/capture_times.h"

#include <glib.h>

// A round is the two ticks of a wolf's step. In one, the gap closes by 3 at most.
enum {
    ROUND_REACH = 3
};

typedef struct {
    uint16_t wolf, sheep;
} Position;

struct CaptureTimes {
    Terrain *terrain;
    WolfMode mode;
    uint16_t *caught_on; // by position at the start of a round; 0 for never
    // By the sheep's cell: a wolf further away than this leaves every move safe.
    uint8_t alarm[SHEEP_MAX_CELLS];

    int rounds;       // every loss within so many rounds is known
    GArray *frontier; // losses in exactly that many, which are still to be traced back
    GArray *found;    // losses in one more
};

static uint16_t *entry(const CaptureTimes *captures, int wolf, int sheep) {
    return &captures->caught_on[sheep * captures->terrain->field.cell_count + wolf];
}

static int after_round(const CaptureTimes *captures, int wolf, int sheep) {
    int tick = *entry(captures, wolf, sheep);
    return tick ? tick : NEVER_CAUGHT;
}

// The tick of capture with the best move, when the wolf has half its step left.
static int best_second_half(const CaptureTimes *captures, int wolf, int way, int sheep) {
    const int *offset = captures->terrain->field.offset;
    int latest = 0;
    for (MoveSet moves = terrain_dodges(captures->terrain, sheep, wolf, way, true);
         moves && latest < NEVER_CAUGHT;) {
        int tick = after_round(captures, wolf + offset[way], sheep + offset[take_move(&moves)]);
        latest = MAX(latest, tick);
    }
    return 1 + latest;
}

int capture_times_after(const CaptureTimes *captures, Threat threat, int sheep, int move) {
    const int *offset = captures->terrain->field.offset;
    int soonest = NEVER_CAUGHT;
    while (threat.ways) {
        int way = take_move(&threat.ways);
        if (!(terrain_dodges(captures->terrain, sheep, threat.cell, way, threat.second_half) &
              MOVE_BIT(move)))
            return 1;
        int later = threat.second_half
                        ? after_round(captures, threat.cell + offset[way], sheep + offset[move])
                        : best_second_half(captures, threat.cell, way, sheep + offset[move]);
        soonest = MIN(soonest, 1 + later);
    }
    return soonest;
}

MoveSet capture_times_safe_moves(const CaptureTimes *captures, Threat threat, int sheep,
                                 MoveSet moves, int ticks) {
    if (terrain_manhattan(captures->terrain, threat.cell, sheep) > captures->alarm[sheep])
        return moves;
    MoveSet safe = 0;
    while (moves) {
        int move = take_move(&moves);
        if (capture_times_after(captures, threat, sheep, move) > ticks)
            safe |= MOVE_BIT(move);
    }
    return safe;
}

static MoveSet wolf_ways(const CaptureTimes *captures, int wolf, int sheep) {
    MoveSet steps = captures->terrain->open[wolf] & ~MOVE_BIT(SHEEP_STAY);
    return captures->mode == WOLF_ROAMS && steps
               ? steps
               : terrain_nearby_ways(captures->terrain, wolf, sheep);
}

// A position that is lost later than the next round comes up again, when its figure is final.
static void examine(CaptureTimes *captures, int wolf, MoveSet ways, int sheep) {
    int limit = 2 * (captures->rounds + 1), latest = 0;
    for (MoveSet moves = captures->terrain->open[sheep]; moves && latest <= limit;) {
        int tick =
            capture_times_after(captures, (Threat){wolf, ways, false}, sheep, take_move(&moves));
        latest = MAX(latest, tick);
    }
    if (latest > limit)
        return;
    *entry(captures, wolf, sheep) = (uint16_t)latest;
    Position lost = {(uint16_t)wolf, (uint16_t)sheep};
    g_array_append_val(captures->found, lost);
}

enum {
    MAX_WITHIN_TWO_STEPS = 13
};

static int within_two_steps(const Terrain *terrain, int cell, int cells[MAX_WITHIN_TWO_STEPS]) {
    int count = 0;
    for (MoveSet firsts = terrain->open[cell]; firsts;) {
        int middle = cell + terrain->field.offset[take_move(&firsts)];
        for (MoveSet seconds = terrain->open[middle]; seconds;) {
            int end = middle + terrain->field.offset[take_move(&seconds)];
            int at = 0;
            while (at < count && cells[at] != end)
                at++;
            if (at == count)
                cells[count++] = end;
        }
    }
    return count;
}

// Examines the positions from which a round can lead to this loss, and returns their number.
static int trace_back(CaptureTimes *captures, Position lost) {
    const Terrain *terrain = captures->terrain;
    int cells[MAX_WITHIN_TWO_STEPS];
    int count = within_two_steps(terrain, lost.sheep, cells), examined = 0;
    for (int i = 0; i < count; i++) {
        int sheep = cells[i];
        int alarm = terrain_manhattan(terrain, lost.wolf, sheep) + 1;
        captures->alarm[sheep] = (uint8_t)MAX(captures->alarm[sheep], alarm);
        for (int way = 0; way < SHEEP_DIRECTIONS; way++) {
            int wolf = lost.wolf - terrain->field.offset[way];
            if (terrain->field.blocked[wolf] || wolf == sheep || *entry(captures, wolf, sheep))
                continue;
            MoveSet ways = wolf_ways(captures, wolf, sheep);
            if (ways & MOVE_BIT(way)) {
                examine(captures, wolf, ways, sheep);
                examined++;
            }
        }
    }
    return examined;
}

// Only a wolf next door can force a capture within a round: against any other, the sheep stays.
static void find_captures(CaptureTimes *captures, int sheep) {
    captures->alarm[sheep] = ROUND_REACH;
    for (MoveSet sides = captures->terrain->open[sheep] & ~MOVE_BIT(SHEEP_STAY); sides;) {
        int wolf = sheep + captures->terrain->field.offset[take_move(&sides)];
        examine(captures, wolf, wolf_ways(captures, wolf, sheep), sheep);
    }
}

CaptureTimes *capture_times_new(Terrain *terrain, WolfMode mode) {
    size_t cells = (size_t)terrain->field.cell_count;
    CaptureTimes *captures = g_new0(CaptureTimes, 1);
    captures->terrain = terrain;
    captures->mode = mode;
    captures->caught_on = g_new0(uint16_t, cells * cells);
    captures->frontier = g_array_new(false, false, sizeof(Position));
    captures->found = g_array_new(false, false, sizeof(Position));
    for (int sheep = 0; sheep < terrain->field.cell_count; sheep++)
        if (!terrain->field.blocked[sheep])
            find_captures(captures, sheep);
    return captures;
}

void capture_times_free(CaptureTimes *captures) {
    if (!captures)
        return;
    g_array_unref(captures->frontier);
    g_array_unref(captures->found);
    g_free(captures->caught_on);
    g_free(captures);
}

void capture_times_solve(CaptureTimes *captures, int ticks, long work) {
    while (work > 0) {
        if (captures->frontier->len == 0) {
            if (captures->found->len == 0 || 2 * captures->rounds > ticks)
                return;
            GArray *empty = captures->frontier;
            captures->frontier = captures->found;
            captures->found = empty;
            captures->rounds++;
        }
        guint last = captures->frontier->len - 1;
        work -= 1 + trace_back(captures, g_array_index(captures->frontier, Position, last));
        g_array_set_size(captures->frontier, last);
    }
}

int capture_times_known_ticks(const CaptureTimes *captures) {
    return captures->frontier->len || captures->found->len ? 2 * captures->rounds : NEVER_CAUGHT;
}
