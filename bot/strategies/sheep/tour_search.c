#include "bot/strategies/sheep/tour_search.h"

#include <string.h>

enum {
    MAX_PER_CELL = 12,
    MAX_STEPS = MAX_BEAM_WIDTH * SHEEP_MOVES,
    BUCKETS = 1024,
    NONE = -1,
    MAX_ROOM = 64,
    OWN_COST = 7, // against a wolf's 1
    RIVAL_COST = 3,
    MIN_TICKS = 6,
    MIN_TICKS_AMONG_WOLVES = 20,
};

// Worths are in tufts.
static const float PATIENCE_ALONE = 0.995F; // what a tuft keeps of its worth with each tick
static const float PATIENCE_AMONG_RIVALS = 0.96F;
static const float TIDINESS = 0.7F;
static const float NEARNESS = 0.8F;
static const float NEARNESS_FADE = 0.2F;
static const float ROOM = 0.002F;   // for each step to the nearest wolf
static const float CROWDING = 0.3F; // for each better future on the same cell
static const float VICTORY = 1.0F;

// A move from a future in the beam, which may earn a place in the next tick's.
typedef struct {
    float value, promise;
    uint32_t hash;
    int lead;
    int parent;
    int next; // the next best step to the same cell
    uint16_t cell;
    uint8_t move;
} Step;

typedef struct {
    uint16_t parent;
    uint8_t move;
} Trace;

typedef struct {
    Forecast *forecast;
    const Situation *situation;
    int width;
    int ahead;
    float discount;
    float best_worth;
    int expanded;
    long terrain_work; // when the search began

    int count;
    char *futures, *next_futures;
    Trace *traces; // by tick and place in the beam

    int step_count;
    Step steps[MAX_STEPS];
    int best_step[SHEEP_MAX_CELLS];
    int old_future, old_step; // where the old plan has got to
} Beam;

static Future *future_at(const Beam *beam, char *futures, int index) {
    return (Future *)(futures + (size_t)index * beam->forecast->future_bytes);
}

static int grass_neighbours(const Future *future, int cell, int stride) {
    return future_has_grass(future, cell - 1) + future_has_grass(future, cell + 1) +
           future_has_grass(future, cell - stride) + future_has_grass(future, cell + stride);
}

// How much easier the remaining grass gets when this cell's is eaten.
static float tidiness(const Beam *beam, const Future *future, int cell) {
    static const float burden[] = {1, 0.6F, 0.25F, 0.1F, 0}; // of a tuft, by its neighbours
    const SheepField *field = &beam->situation->terrain->field;
    float gain = 0;
    int neighbours = 0;
    for (int direction = 0; direction < SHEEP_DIRECTIONS; direction++) {
        int next = cell + field->offset[direction];
        if (!future_has_grass(future, next))
            continue;
        int theirs = grass_neighbours(future, next, field->stride);
        gain += burden[theirs] - burden[theirs - 1];
        neighbours++;
    }
    return gain + burden[neighbours];
}

// What standing on the cell is worth for the ticks to come.
static float prospect(Beam *beam, const Future *future, int cell) {
    Terrain *terrain = beam->situation->terrain;
    int grass = forecast_nearest_grass(beam->forecast, future, cell);
    const uint16_t *distances = terrain_distances(terrain, grass ? grass : cell);
    int room = MAX_ROOM;
    for (int i = 0; i < beam->situation->wolf_count; i++)
        room = MIN(room, distances[future->animals.wolves[i].cell]);
    return NEARNESS / (1 + NEARNESS_FADE * (float)distances[cell]) + ROOM * (float)room;
}

// Files the step under its cell, best first, keeping only the better of two with the same outcome.
static void offer(Beam *beam, Step step) {
    int index = beam->step_count++;
    int *link = &beam->best_step[step.cell];
    int rank = 0;
    step.next = NONE;
    beam->steps[index] = step;
    for (; *link != NONE && beam->steps[*link].promise >= step.promise;
         link = &beam->steps[*link].next)
        if (beam->steps[*link].hash == step.hash || ++rank == MAX_PER_CELL)
            return;
    beam->steps[index].next = *link;
    *link = index;
    for (link = &beam->steps[index].next; *link != NONE; link = &beam->steps[*link].next)
        if (beam->steps[*link].hash == step.hash) {
            *link = beam->steps[*link].next;
            return;
        }
}

static uint32_t hash_others(const Situation *situation, const Future *future) {
    uint32_t hash = 0;
    for (int i = 0; i < situation->wolf_count; i++)
        hash = hash * 40503 + future->animals.wolves[i].cell * 5U + future->animals.wolves[i].move;
    for (int i = 1; i < situation->sheep_count; i++)
        hash = hash * 40503 + future->animals.sheep[i];
    return hash;
}

// Rivals eat. Returns the tufts that they got.
static int feed_rivals(const Beam *beam, Future *future) {
    int tufts = 0;
    for (int i = 1; i < beam->situation->sheep_count; i++)
        tufts += forecast_eat(beam->forecast, future, future->animals.sheep[i]);
    return tufts;
}

// The worth of a duel's result, on the tick when its last grass goes. With equal points, the sheep
// that ate last loses.
static float verdict(int lead, bool i_ate, bool rival_ate) {
    if (lead == 0 && i_ate && rival_ate)
        return -VICTORY / 2;
    return lead > 0 || (lead == 0 && rival_ate) ? VICTORY : -VICTORY;
}

static void expand(Beam *beam, int parent, MoveSet allowed, int old_move) {
    const Situation *situation = beam->situation;
    Future *future = future_at(beam, beam->futures, parent);
    MoveSet moves = forecast_move_others(beam->forecast, future, beam->ahead);
    moves = allowed ? allowed : moves;
    int from = future->animals.sheep[0], rivals = situation->sheep_count - 1;
    int meals[SHEEP_MOVES];
    for (int move = 0; move < SHEEP_MOVES; move++) {
        int cell = from + situation->terrain->field.offset[move];
        meals[move] = future_has_grass(future, cell) ? situation->tufts[cell] : 0;
    }
    int lost = feed_rivals(beam, future);
    uint32_t hash = hash_others(situation, future) ^ future->grass_hash;
    while (moves) {
        int move = take_move(&moves), cell = from + situation->terrain->field.offset[move];
        bool eats_alone = future_has_grass(future, cell);
        Step step = {.parent = parent, .cell = (uint16_t)cell, .move = (uint8_t)move};
        step.lead = future->lead + meals[move] - lost;
        step.hash = eats_alone ? hash ^ scramble((uint32_t)cell) : hash;
        float gain = (float)meals[move];
        if (rivals > 0)
            gain -= (float)lost / (float)rivals;
        else if (eats_alone)
            gain += TIDINESS * tidiness(beam, future, cell);
        if (rivals == 1 && (eats_alone || lost) && future->grass_count == eats_alone)
            gain += verdict(step.lead, meals[move], lost);
        step.value = future->value + beam->discount * gain;
        step.promise = step.value / beam->discount + prospect(beam, future, cell);
        if (parent == beam->old_future && move == old_move)
            beam->old_step = beam->step_count;
        offer(beam, step);
    }
}

static void admit(Beam *beam, int index) {
    const Step *step = &beam->steps[index];
    Future *future = future_at(beam, beam->next_futures, beam->count);
    memcpy(future, future_at(beam, beam->futures, step->parent), beam->forecast->future_bytes);
    future->value = step->value;
    future->lead = step->lead;
    future->animals.sheep[0] = step->cell;
    forecast_eat(beam->forecast, future, step->cell);
    beam->traces[beam->ahead * beam->width + beam->count] =
        (Trace){(uint16_t)step->parent, step->move};
    if (index == beam->old_step)
        beam->old_future = beam->count;
    beam->count++;
}

// Sorts the steps roughly, by how far they are behind the best. Those that share a cell with
// better ones are put back, so that the beam spreads over the map.
static void sort_steps(Beam *beam, float top, int buckets[BUCKETS]) {
    memset(buckets, NONE, BUCKETS * sizeof *buckets);
    for (int i = 0; i < beam->step_count; i++) {
        int *first = &beam->best_step[beam->steps[i].cell];
        for (int rank = 0; *first != NONE; rank++) {
            int index = *first;
            Step *step = &beam->steps[index];
            *first = step->next;
            float behind = top - step->promise + CROWDING * (float)rank;
            int bucket = MIN((int)(BUCKETS * behind / (behind + 2)), BUCKETS - 1);
            step->next = buckets[bucket];
            buckets[bucket] = index;
        }
    }
}

// The best step comes first in the new beam.
static void select_steps(Beam *beam) {
    int best = 0;
    for (int i = 1; i < beam->step_count; i++)
        if (beam->steps[i].promise > beam->steps[best].promise)
            best = i;
    beam->best_worth = beam->steps[best].promise * beam->discount;
    int buckets[BUCKETS];
    sort_steps(beam, beam->steps[best].promise, buckets);
    beam->count = 0;
    beam->old_future = NONE;
    admit(beam, best);
    if (beam->old_step != NONE && beam->old_step != best)
        admit(beam, beam->old_step);
    for (int bucket = 0; bucket < BUCKETS && beam->count < beam->width; bucket++)
        for (int i = buckets[bucket]; i != NONE && beam->count < beam->width;
             i = beam->steps[i].next)
            if (i != best && i != beam->old_step)
                admit(beam, i);
    char *spare = beam->futures;
    beam->futures = beam->next_futures;
    beam->next_futures = spare;
}

// Whether the best future has no grass left, and no other can overtake it.
static bool is_settled(const Beam *beam) {
    const Future *best = future_at(beam, beam->futures, 0);
    for (int i = 1; i < beam->count && beam->situation->sheep_count > 1; i++) {
        const Future *future = future_at(beam, beam->futures, i);
        float most = future->value + beam->discount * ((float)future->grass_count + VICTORY);
        if (future->grass_count > 0 && most >= best->value)
            return false;
    }
    return best->grass_count == 0;
}

static bool can_stop(const Beam *beam) {
    const Terrain *terrain = beam->situation->terrain;
    bool has_measured = terrain->work > beam->terrain_work;
    if (beam->ahead >= MIN_TICKS && has_measured && terrain_is_overworked(terrain))
        return true;
    return beam->ahead > (beam->situation->wolf_count > 1 ? MIN_TICKS_AMONG_WOLVES : 0) &&
           is_settled(beam);
}

static int cost_of_tick(const Situation *situation) {
    return OWN_COST + situation->wolf_count + RIVAL_COST * (situation->sheep_count - 1);
}

static Plan trace_best(const Beam *beam) {
    Plan plan = {.length = beam->ahead,
                 .work = beam->expanded * cost_of_tick(beam->situation),
                 .worth = beam->best_worth};
    for (int ahead = beam->ahead - 1, index = 0; ahead >= 0; ahead--) {
        Trace trace = beam->traces[ahead * beam->width + index];
        plan.moves[ahead] = trace.move;
        index = trace.parent;
    }
    return plan;
}

BeamShape beam_shape(const Forecast *forecast, int ticks, int work) {
    ticks = CLAMP(forecast->safety.ticks, 1, ticks);
    int width = work / cost_of_tick(forecast->situation) / ticks;
    return (BeamShape){CLAMP(width, 2, MAX_BEAM_WIDTH), ticks, forecast->safety.moves};
}

Plan tour_search(Forecast *forecast, const Future *present, BeamShape shape, const Plan *old) {
    g_autofree Beam *beam = g_new(Beam, 1);
    g_autofree char *futures = g_malloc(2 * (size_t)shape.width * forecast->future_bytes);
    g_autofree Trace *traces = g_new(Trace, (size_t)(shape.width * shape.ticks));
    beam->forecast = forecast;
    beam->situation = forecast->situation;
    beam->width = shape.width;
    beam->discount = 1;
    beam->best_worth = 0;
    beam->expanded = 0;
    beam->terrain_work = beam->situation->terrain->work;
    beam->count = 1;
    beam->futures = memcpy(futures, present, forecast->future_bytes);
    beam->next_futures = futures + (size_t)shape.width * forecast->future_bytes;
    beam->traces = traces;
    beam->old_future = 0;
    memset(beam->best_step, NONE, sizeof beam->best_step);
    for (beam->ahead = 0; beam->ahead < shape.ticks && !can_stop(beam); beam->ahead++) {
        beam->expanded += beam->count;
        beam->step_count = 0;
        beam->old_step = NONE;
        int old_move = beam->ahead < old->length ? old->moves[beam->ahead] : NONE;
        for (int parent = 0; parent < beam->count; parent++)
            expand(beam, parent, beam->ahead == 0 ? shape.first_moves : 0, old_move);
        if (beam->step_count == 0)
            break;
        select_steps(beam);
        beam->discount *= beam->situation->sheep_count > 1 ? PATIENCE_AMONG_RIVALS : PATIENCE_ALONE;
    }
    return trace_best(beam);
}
