#include "bot/strategies/sheep/safety/escape.h"

#include <string.h>

#include "bot/strategies/sheep/safety/wolf_reach.h"

// Work is counted in wolves moved.
enum {
    QUICK_WORK = 8000,      // for each first move
    THOROUGH_WORK = 120000, // for all of them
    SHARED_HORIZON = 24,    // rivals soon draw the wolves to where no search foresaw
    SEEN_SLOTS = 1 << 14,
};

typedef struct {
    const Situation *situation;
    Safety safety;
    int horizon;
    EscapePath old; // tried first, so that a way out is not lost once found

    bool is_thorough; // it returns to a cell on the same tick if the wolves' reach differs
    bool is_proof;    // it gives up a path along which some wolves could not be followed
    int work_left, longest;
    EscapePath path, longest_path;
    uint32_t seen[SEEN_SLOTS];
} Search;

static int likeliest_move(const Search *search, const WolfReach *reach, int sheep, MoveSet moves,
                          int tick) {
    Terrain *terrain = search->situation->terrain;
    int best = SHEEP_STAY, most = -1;
    while (moves) {
        int move = take_move(&moves), cell = sheep + terrain->field.offset[move];
        if (search->old.cells[tick] == sheep && search->old.cells[tick + 1] == cell)
            return move;
        const uint16_t *distances = terrain_distances(terrain, cell);
        int room = SHEEP_NO_PATH;
        for (int i = 0; i < reach->count; i++)
            room = MIN(room, distances[reach->threats[i].cell]);
        if (room > most) {
            most = room;
            best = move;
        }
    }
    return best;
}

static bool is_first_visit(Search *search, const WolfReach *reach, int sheep, int tick) {
    uint32_t key = scramble((uint32_t)(tick * SHEEP_MAX_CELLS + sheep));
    if (search->is_thorough)
        key ^= wolf_reach_hash(reach);
    uint32_t *slot = &search->seen[key % SEEN_SLOTS];
    bool is_first = *slot != key;
    *slot = key;
    return is_first;
}

// Depth first. The sheep makes one of `moves` from this cell.
static void flee(Search *search, const WolfReach *reach, int sheep, MoveSet moves, int tick) {
    const Terrain *terrain = search->situation->terrain;
    int lasts = reach->count > 0 ? tick : search->horizon;
    if (lasts > search->longest) {
        search->longest = lasts;
        search->longest_path = search->path;
    }
    if (search->is_proof && reach->count == MAX_THREATS)
        return;
    for (int i = 0; i < reach->count && moves; i++)
        moves = capture_times_safe_moves(search->safety.captures, reach->threats[i], sheep, moves,
                                         search->safety.ticks - tick);
    while (moves && search->longest < search->horizon && search->work_left > 0) {
        int move = likeliest_move(search, reach, sheep, moves, tick);
        moves &= ~MOVE_BIT(move);
        int cell = sheep + terrain->field.offset[move];
        if (!is_first_visit(search, reach, cell, tick))
            continue;
        search->work_left -= reach->count;
        search->path.cells[tick] = (uint16_t)cell;
        WolfReach next;
        wolf_reach_advance(reach, search->situation, cell, search->horizon - tick - 1, &next);
        flee(search, &next, cell, terrain->open[cell], tick + 1);
    }
}

// The ticks that the longest path found lasts, if it begins with this move.
static int try_move(Search *search, int move, int work) {
    WolfReach reach;
    wolf_reach_gather(&reach, search->situation);
    memset(search->seen, 0, sizeof search->seen);
    search->longest = 0;
    search->work_left = work;
    flee(search, &reach, search->situation->animals.sheep[0], MOVE_BIT(move), 0);
    return search->longest;
}

// Raises each move's sure ticks, where it finds a longer path. Returns whether one gets away.
static bool prove(Search *search, int work, int sure[SHEEP_MOVES], EscapePath paths[SHEEP_MOVES]) {
    bool gets_away = false;
    for (MoveSet moves = search->safety.moves; moves;) {
        int move = take_move(&moves);
        if (try_move(search, move, work) > sure[move]) {
            sure[move] = search->longest;
            paths[move] = search->longest_path;
        }
        gets_away |= sure[move] == search->horizon;
    }
    return gets_away;
}

MoveSet escape_moves(Situation *situation, Safety safety) {
    g_autofree Search *search = g_new0(Search, 1);
    search->situation = situation;
    search->safety = safety;
    search->horizon =
        MIN(situation->sheep_count > 1 ? SHARED_HORIZON : ESCAPE_HORIZON, safety.ticks);
    for (int move = 0; move < SHEEP_MOVES; move++)
        if (situation->escapes[move].cells[0] == situation->animals.sheep[0])
            search->old = situation->escapes[move];
    memset(situation->escapes, 0, sizeof situation->escapes);

    int sure[SHEEP_MOVES] = {0};
    if (!prove(search, QUICK_WORK, sure, situation->escapes)) {
        search->is_thorough = true;
        prove(search, THOROUGH_WORK / __builtin_popcount(safety.moves), sure, situation->escapes);
    }
    keep_highest(&safety.moves, sure);
    return safety.moves;
}

int escape_proved_ticks(Situation *situation, const CaptureTimes *captures, int move, int horizon) {
    g_autofree Search *search = g_new0(Search, 1);
    search->situation = situation;
    search->safety = (Safety){MOVE_BIT(move), horizon, captures};
    search->horizon = horizon;
    search->is_proof = true;
    int sure[SHEEP_MOVES] = {0};
    if (!prove(search, QUICK_WORK, sure, situation->escapes)) {
        search->is_thorough = true;
        prove(search, THOROUGH_WORK / SHEEP_MOVES, sure, situation->escapes);
    }
    return sure[move];
}
