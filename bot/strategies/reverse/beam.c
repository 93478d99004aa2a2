#include "bot/strategies/reverse/beam.h"

typedef struct {
    ReverseList list;
    int gaps;
} Candidate;

// How a candidate came from one in the layer before.
typedef struct {
    uint16_t parent;
    uint8_t move;
} Step;

typedef struct {
    Candidate *candidates; // fewest gaps first
    Step *steps;
    int count, width;
} Layer;

static void add_children(Layer *layer, GHashTable *seen, const Candidate *parents, int parent,
                         int gaps) {
    const ReverseList *list = &parents[parent].list;
    int change = gaps - parents[parent].gaps;
    int front = list->numbers[0];
    for (int move = 2; move <= list->size && layer->count < layer->width; move++) {
        bool leaves_gap = ABS(list->numbers[move] - front) > 1;
        if (leaves_gap - reverse_list_gap_at(list, move) != change)
            continue;
        Candidate *child = &layer->candidates[layer->count];
        *child = (Candidate){*list, gaps};
        reverse_list_flip(&child->list, move);
        if (g_hash_table_contains(seen, child->list.numbers))
            continue;
        g_hash_table_add(seen, child->list.numbers);
        layer->steps[layer->count++] = (Step){(uint16_t)parent, (uint8_t)move};
    }
}

static void fill(Layer *layer, const Layer *before) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const Candidate *parents = before->candidates;
    layer->count = 0;
    for (int gaps = parents[0].gaps - 1; gaps <= parents[before->count - 1].gaps + 1; gaps++)
        for (int parent = 0; parent < before->count && parents[parent].gaps <= gaps + 1; parent++)
            add_children(layer, seen, parents, parent, gaps);
}

ReversePlan reverse_beam_search(const ReverseList *list, int width) {
    g_autofree Candidate *candidates = g_new(Candidate, 2 * (size_t)width);
    g_autofree Step *steps = g_new(Step, REVERSE_MAX_PLAN * (size_t)width);
    Layer layer = {.candidates = candidates, .count = 1};
    candidates[0] = (Candidate){*list, reverse_list_gaps(list)};
    ReversePlan plan = {0};
    for (; layer.candidates[0].gaps > 0 && plan.length < REVERSE_MAX_PLAN; plan.length++) {
        Layer before = layer;
        layer = (Layer){candidates + (plan.length + 1) % 2 * width, steps + plan.length * width, 0,
                        width};
        fill(&layer, &before);
    }
    for (int depth = plan.length - 1, index = 0; depth >= 0; depth--) {
        plan.moves[depth] = steps[depth * width + index].move;
        index = steps[depth * width + index].parent;
    }
    return plan;
}
