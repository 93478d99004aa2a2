#include "bot/strategies/sheep/doom.h"

#include <glib.h>

// A round is the two ticks of a wolf's step. In one, the gap closes by 3 at most.
enum {
    ROUND_REACH = 3
};

typedef struct {
    uint16_t wolf, sheep;
} Position;

struct Doom {
    Terrain *terrain;
    WolfHabit habit;
    uint16_t *caught_on; // by position at the start of a round; 0 for never
    // By the sheep's cell: a wolf further away than this leaves every move safe.
    uint8_t alarm[SHEEP_MAX_CELLS];

    int rounds;       // every loss within so many rounds is known
    GArray *frontier; // losses in exactly that many, which are still to be traced back
    GArray *found;    // losses in one more
};

static uint16_t *entry(const Doom *doom, int wolf, int sheep) {
    return &doom->caught_on[sheep * doom->terrain->field.cell_count + wolf];
}

static int after_round(const Doom *doom, int wolf, int sheep) {
    int tick = *entry(doom, wolf, sheep);
    return tick ? tick : DOOM_NEVER;
}

// The tick of capture with the best move, when the wolf has half its step left.
static int best_second_half(const Doom *doom, int wolf, int way, int sheep) {
    const int *offset = doom->terrain->field.offset;
    int latest = 0;
    for (MoveSet moves = terrain_dodges(doom->terrain, sheep, wolf, way, true);
         moves && latest < DOOM_NEVER;) {
        int tick = after_round(doom, wolf + offset[way], sheep + offset[take_move(&moves)]);
        latest = MAX(latest, tick);
    }
    return 1 + latest;
}

int doom_after(const Doom *doom, Threat threat, int sheep, int move) {
    const int *offset = doom->terrain->field.offset;
    int soonest = DOOM_NEVER;
    while (threat.ways) {
        int way = take_move(&threat.ways);
        if (!(terrain_dodges(doom->terrain, sheep, threat.cell, way, threat.second_half) &
              MOVE_BIT(move)))
            return 1;
        int later = threat.second_half
                        ? after_round(doom, threat.cell + offset[way], sheep + offset[move])
                        : best_second_half(doom, threat.cell, way, sheep + offset[move]);
        soonest = MIN(soonest, 1 + later);
    }
    return soonest;
}

MoveSet doom_safe_moves(const Doom *doom, Threat threat, int sheep, MoveSet moves, int ticks) {
    if (terrain_manhattan(doom->terrain, threat.cell, sheep) > doom->alarm[sheep])
        return moves;
    MoveSet safe = 0;
    while (moves) {
        int move = take_move(&moves);
        if (doom_after(doom, threat, sheep, move) > ticks)
            safe |= MOVE_BIT(move);
    }
    return safe;
}

static MoveSet wolf_ways(const Doom *doom, int wolf, int sheep) {
    MoveSet steps = doom->terrain->open[wolf] & ~MOVE_BIT(SHEEP_STAY);
    return doom->habit == WOLF_ROAMS && steps ? steps
                                              : terrain_nearby_ways(doom->terrain, wolf, sheep);
}

// A position that is lost later than the next round comes up again, when its figure is final.
static void examine(Doom *doom, int wolf, MoveSet ways, int sheep) {
    int limit = 2 * (doom->rounds + 1), latest = 0;
    for (MoveSet moves = doom->terrain->open[sheep]; moves && latest <= limit;) {
        int tick = doom_after(doom, (Threat){wolf, ways, false}, sheep, take_move(&moves));
        latest = MAX(latest, tick);
    }
    if (latest > limit)
        return;
    *entry(doom, wolf, sheep) = (uint16_t)latest;
    Position lost = {(uint16_t)wolf, (uint16_t)sheep};
    g_array_append_val(doom->found, lost);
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
static int trace_back(Doom *doom, Position lost) {
    const Terrain *terrain = doom->terrain;
    int cells[MAX_WITHIN_TWO_STEPS];
    int count = within_two_steps(terrain, lost.sheep, cells), examined = 0;
    for (int i = 0; i < count; i++) {
        int sheep = cells[i];
        int alarm = terrain_manhattan(terrain, lost.wolf, sheep) + 1;
        doom->alarm[sheep] = (uint8_t)MAX(doom->alarm[sheep], alarm);
        for (int way = 0; way < SHEEP_DIRECTIONS; way++) {
            int wolf = lost.wolf - terrain->field.offset[way];
            if (terrain->field.blocked[wolf] || wolf == sheep || *entry(doom, wolf, sheep))
                continue;
            MoveSet ways = wolf_ways(doom, wolf, sheep);
            if (ways & MOVE_BIT(way)) {
                examine(doom, wolf, ways, sheep);
                examined++;
            }
        }
    }
    return examined;
}

// Only a wolf next door can force a capture within a round: against any other, the sheep stays.
static void find_captures(Doom *doom, int sheep) {
    doom->alarm[sheep] = ROUND_REACH;
    for (MoveSet sides = doom->terrain->open[sheep] & ~MOVE_BIT(SHEEP_STAY); sides;) {
        int wolf = sheep + doom->terrain->field.offset[take_move(&sides)];
        examine(doom, wolf, wolf_ways(doom, wolf, sheep), sheep);
    }
}

Doom *doom_new(Terrain *terrain, WolfHabit habit) {
    size_t cells = (size_t)terrain->field.cell_count;
    Doom *doom = g_new0(Doom, 1);
    doom->terrain = terrain;
    doom->habit = habit;
    doom->caught_on = g_new0(uint16_t, cells * cells);
    doom->frontier = g_array_new(false, false, sizeof(Position));
    doom->found = g_array_new(false, false, sizeof(Position));
    for (int sheep = 0; sheep < terrain->field.cell_count; sheep++)
        if (!terrain->field.blocked[sheep])
            find_captures(doom, sheep);
    return doom;
}

void doom_free(Doom *doom) {
    if (!doom)
        return;
    g_array_unref(doom->frontier);
    g_array_unref(doom->found);
    g_free(doom->caught_on);
    g_free(doom);
}

void doom_solve(Doom *doom, int ticks, long work) {
    while (work > 0) {
        if (doom->frontier->len == 0) {
            if (doom->found->len == 0 || 2 * doom->rounds > ticks)
                return;
            GArray *empty = doom->frontier;
            doom->frontier = doom->found;
            doom->found = empty;
            doom->rounds++;
        }
        guint last = doom->frontier->len - 1;
        work -= 1 + trace_back(doom, g_array_index(doom->frontier, Position, last));
        g_array_set_size(doom->frontier, last);
    }
}
