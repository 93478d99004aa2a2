#include "bot/strategies/reverse/beam_search.h"

// A twist is a gap between two runs that would join if both were turned round, as in 2 1 | 4 3.
// It takes about half a move more than another gap.
enum {
    GAP_COST = 2,
    TWIST_COST = 1,
    WIDEST_COST_SPREAD = 4 * GAP_COST,
};

typedef struct {
    ReverseList list;
    int cost;
    uint64_t twists; // bit K - 1 is for the gap after the first K numbers
} Candidate;

// How a candidate came from one in the layer before.
typedef struct {
    uint16_t parent;
    uint8_t move;
} Step;

typedef struct {
    Candidate *candidates;
    Step *steps;
    int count, width;
    int best; // the candidate of least cost
} Layer;

static Candidate appraise(const ReverseList *list) {
    Candidate candidate = {.list = *list};
    const uint8_t *numbers = list->numbers;
    for (int earlier = 0, start = 0, end = 1; end <= list->size; end++) {
        if (!reverse_list_gap_at(list, end))
            continue;
        candidate.cost += GAP_COST;
        if (start - earlier > 1 && end - start > 1 &&
            ABS(numbers[earlier] - numbers[end - 1]) == 1) {
            candidate.twists |= (uint64_t)1 << (start - 1);
            candidate.cost += TWIST_COST;
        }
        earlier = start;
        start = end;
    }
    return candidate;
}

// Adds those children that, judged by the place where the list is cut, would cost this much.
static void add_children(Layer *layer, GHashTable *seen, const Candidate *parents, int parent,
                         int cost) {
    const ReverseList *list = &parents[parent].list;
    int change = cost - parents[parent].cost;
    if (change < -GAP_COST - TWIST_COST || change > GAP_COST)
        return;
    for (int move = 2; move <= list->size && layer->count < layer->width; move++) {
        bool leaves_gap = ABS(list->numbers[move] - list->numbers[0]) > 1;
        bool untwists = parents[parent].twists >> (move - 1) & 1;
        if (GAP_COST * (leaves_gap - reverse_list_gap_at(list, move)) - TWIST_COST * untwists !=
            change)
            continue;
        ReverseList after = *list;
        reverse_list_flip(&after, move);
        if (g_hash_table_contains(seen, after.numbers))
            continue;
        Candidate *child = &layer->candidates[layer->count];
        *child = appraise(&after);
        g_hash_table_add(seen, child->list.numbers);
        if (child->cost < layer->candidates[layer->best].cost)
            layer->best = layer->count;
        layer->steps[layer->count++] = (Step){(uint16_t)parent, (uint8_t)move};
    }
}

static void fill(Layer *layer, const Layer *before) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    int least = before->candidates[before->best].cost;
    for (int cost = least - GAP_COST - TWIST_COST; cost <= least + WIDEST_COST_SPREAD; cost++)
        for (int parent = 0; parent < before->count && layer->count < layer->width; parent++)
            add_children(layer, seen, before->candidates, parent, cost);
}

ReversePlan reverse_beam_search(const ReverseList *list, int width) {
    g_autofree Candidate *candidates = g_new(Candidate, 2 * (size_t)width);
    g_autofree Step *steps = g_new0(Step, REVERSE_MAX_PLAN * (size_t)width);
    Layer layer = {.candidates = candidates, .count = 1};
    candidates[0] = appraise(list);
    ReversePlan plan = {0};
    for (; layer.candidates[layer.best].cost > 0 && plan.length < REVERSE_MAX_PLAN; plan.length++) {
        Layer before = layer;
        layer = (Layer){.candidates = candidates + (plan.length + 1) % 2 * width,
                        .steps = steps + plan.length * width,
                        .width = width};
        fill(&layer, &before);
    }
    for (int depth = plan.length - 1, index = layer.best; depth >= 0; depth--) {
        plan.moves[depth] = steps[depth * width + index].move;
        index = steps[depth * width + index].parent;
    }
    return plan;
}
