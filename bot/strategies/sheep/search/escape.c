#include "bot/strategies/sheep/search/escape.h"

#include <string.h>

#include "bot/strategies/sheep/search/pack.h"

// Work is counted in wolves moved.
enum {
    QUICK_WORK = 8000,      // for each first move
    THOROUGH_WORK = 120000, // for all of them
    SHARED_HORIZON = 24,    // rivals soon draw the wolves to where no search foresaw
    SEEN_SLOTS = 1 << 14,
};

typedef struct {
    const Scene *scene;
    const CaptureTable *captures;
    MoveSet moves;
    int ticks; // that those moves outlast any one wolf for
    int horizon;
    Trail old; // tried first, so that a way out is not lost once found

    bool is_thorough; // it returns to a cell on the same tick if the pack differs
    int work_left, longest;
    Trail trail, longest_trail;
    uint32_t seen[SEEN_SLOTS];
} Search;

static int likeliest_move(const Search *search, const Pack *pack, int sheep, MoveSet moves,
                          int tick) {
    Terrain *terrain = search->scene->terrain;
    int best = SHEEP_STAY, most = -1;
    while (moves) {
        int move = take_move(&moves), cell = sheep + terrain->field.offset[move];
        if (search->old.cells[tick] == sheep && search->old.cells[tick + 1] == cell)
            return move;
        const uint16_t *distances = terrain_distances(terrain, cell);
        int room = SHEEP_NO_PATH;
        for (int i = 0; i < pack->count; i++)
            room = MIN(room, distances[pack->threats[i].cell]);
        if (room > most) {
            most = room;
            best = move;
        }
    }
    return best;
}

static bool is_first_visit(Search *search, const Pack *pack, int sheep, int tick) {
    uint32_t key = scramble((uint32_t)(tick * SHEEP_MAX_CELLS + sheep));
    if (search->is_thorough)
        key ^= pack_hash(pack);
    uint32_t *slot = &search->seen[key % SEEN_SLOTS];
    bool is_first = *slot != key;
    *slot = key;
    return is_first;
}

// Depth first. The sheep makes one of `moves` from this cell.
static void flee(Search *search, const Pack *pack, int sheep, MoveSet moves, int tick) {
    const Terrain *terrain = search->scene->terrain;
    int lasts = pack->count > 0 ? tick : search->horizon;
    if (lasts > search->longest) {
        search->longest = lasts;
        search->longest_trail = search->trail;
    }
    for (int i = 0; i < pack->count && moves; i++)
        moves = capture_table_safe_moves(search->captures, pack->threats[i], sheep, moves,
                                         search->ticks - tick);
    while (moves && search->longest < search->horizon && search->work_left > 0) {
        int move = likeliest_move(search, pack, sheep, moves, tick);
        moves &= ~MOVE_BIT(move);
        int cell = sheep + terrain->field.offset[move];
        if (!is_first_visit(search, pack, cell, tick))
            continue;
        search->work_left -= pack->count;
        search->trail.cells[tick] = (uint16_t)cell;
        Pack next;
        pack_advance(pack, search->scene, cell, search->horizon - tick - 1, &next);
        flee(search, &next, cell, terrain->open[cell], tick + 1);
    }
}

// The ticks that the longest path found lasts, if it begins with this move.
static int try_move(Search *search, int move, int work) {
    Pack pack;
    pack_gather(&pack, search->scene);
    memset(search->seen, 0, sizeof search->seen);
    search->longest = 0;
    search->work_left = work;
    flee(search, &pack, search->scene->animals.sheep[0], MOVE_BIT(move), 0);
    return search->longest;
}

// Raises each move's sure ticks, where it finds a longer path. Returns whether one gets away.
static bool prove(Search *search, int work, int sure[SHEEP_MOVES], Trail trails[SHEEP_MOVES]) {
    bool gets_away = false;
    for (MoveSet moves = search->moves; moves;) {
        int move = take_move(&moves);
        if (try_move(search, move, work) > sure[move]) {
            sure[move] = search->longest;
            trails[move] = search->longest_trail;
        }
        gets_away |= sure[move] == search->horizon;
    }
    return gets_away;
}

MoveSet escape_moves(Scene *scene, const CaptureTable *captures, MoveSet moves, int ticks) {
    g_autofree Search *search = g_new0(Search, 1);
    search->scene = scene;
    search->captures = captures;
    search->moves = moves;
    search->ticks = ticks;
    search->horizon = MIN(scene->sheep_count > 1 ? SHARED_HORIZON : ESCAPE_HORIZON, ticks);
    for (int move = 0; move < SHEEP_MOVES; move++)
        if (scene->escapes[move].cells[0] == scene->animals.sheep[0])
            search->old = scene->escapes[move];
    memset(scene->escapes, 0, sizeof scene->escapes);

    int sure[SHEEP_MOVES] = {0};
    if (!prove(search, QUICK_WORK, sure, scene->escapes)) {
        search->is_thorough = true;
        prove(search, THOROUGH_WORK / __builtin_popcount(moves), sure, scene->escapes);
    }
    keep_highest(&moves, sure);
    return moves;
}
