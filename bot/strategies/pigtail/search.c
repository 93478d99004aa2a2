#include "bot/strategies/pigtail/search.h"

#include <math.h>

#include "common/base/scratch.h"

// A line's weight is how much it matters. Each pass follows all lines down to a lower weight.
static const float PASS_STEP = 0.6F;
static const float LEAST_WEIGHT = 1e-7F;
static const float PLAY_WEIGHT = 0.7F;
// A choice that seems this much worse than the best gets half its weight.
static const float HALVING_LOSS = 0.01F;
// The search ends once the best choice leads by this, divided by the root of the positions seen.
static const float CLEAR_LEAD = 3;
// The network errs least where the game is decided, but it errs even there.
static const float LEAST_DOUBT = 0.2F;
// A win is worth more the sooner it comes, or the winner might play cards for ever.
static const float PLAY_DISCOUNT = 0.9999F;
// Within a pass, a position is visited again only by a line this much weightier.
static const float REVISIT = 1.5F;

typedef struct Node Node;
struct Node {
    uint64_t key;
    Position position;
    float value;
    float weight; // at the last visit
    int pass;     // of the last visit; 0 until it has children
    bool on_path;
    Node *drawn[PIGTAIL_SUITS], *played[PIGTAIL_SUITS];
};

typedef struct {
    const Network *network;
    Scratch *scratch;
    GHashTable *nodes; // by key
    int pass, effort_left;
    float least_weight;
} Search;

static void put_in_order(uint64_t *low, uint64_t *high) {
    uint64_t least = MIN(*low, *high);
    *high = MAX(*low, *high);
    *low = least;
}

// Positions that differ only in the names of their suits have one key.
static uint64_t key_of(const Position *position) {
    uint64_t rows[PIGTAIL_SUITS];
    for (int suit = 0; suit < PIGTAIL_SUITS; suit++)
        rows[suit] = (uint64_t)network_suit_row(position, suit);
    put_in_order(&rows[0], &rows[1]);
    put_in_order(&rows[2], &rows[3]);
    put_in_order(&rows[0], &rows[2]);
    put_in_order(&rows[1], &rows[3]);
    put_in_order(&rows[1], &rows[2]);
    return ((rows[0] * SUIT_ROWS + rows[1]) * SUIT_ROWS + rows[2]) * SUIT_ROWS + rows[3];
}

static guint hash_key(const void *key) {
    return (guint)(*(const uint64_t *)key * 0x9e3779b97f4a7c15 >> 32);
}

static Node *add_node(Search *search, const Position *position, uint64_t key) {
    Node *node = SCRATCH_ARRAY(search->scratch, Node, 1);
    *node = (Node){.key = key, .position = *position};
    g_hash_table_add(search->nodes, node);
    return node;
}

static void add_children(Search *search, const Position *parent, bool drawn, Node **children) {
    Position positions[PIGTAIL_SUITS];
    Node *fresh[PIGTAIL_SUITS];
    int count = 0;
    for (int suit = 0; suit < PIGTAIL_SUITS; suit++) {
        if (!(drawn ? parent->deck : parent->mine)[suit])
            continue;
        positions[count] = position_after(parent, suit, drawn);
        uint64_t key = key_of(&positions[count]);
        children[suit] = g_hash_table_lookup(search->nodes, &key);
        if (!children[suit]) {
            children[suit] = fresh[count] = add_node(search, &positions[count], key);
            count++;
        }
    }
    float values[PIGTAIL_SUITS];
    network_value(search->network, positions, count, values);
    for (int index = 0; index < count; index++)
        fresh[index]->value = values[index];
    search->effort_left -= count;
}

// Returns the best of the values. A line that comes round again is endless play, which is a tie.
static float value_choices(const Node *node, float values[CHOICES]) {
    float sum = 0;
    float best = -INFINITY;
    for (int suit = 0; suit < PIGTAIL_SUITS; suit++) {
        const Node *played = node->played[suit];
        values[suit] = -INFINITY;
        if (played)
            values[suit] = played->on_path ? 0 : -PLAY_DISCOUNT * played->value;
        best = MAX(best, values[suit]);
        if (node->drawn[suit])
            sum -= node->drawn[suit]->value * (float)node->position.deck[suit];
    }
    values[CHOICE_DRAW] = sum / (float)position_total(node->position.deck);
    return MAX(best, values[CHOICE_DRAW]);
}

static float doubt(float value) {
    return LEAST_DOUBT + 1 - value * value;
}

static void visit(Search *search, Node *node, float weight);

// Choices that seem as good as `standard` get the full weight.
static void visit_children(Search *search, const Node *node, const float values[CHOICES],
                           float standard, float weight) {
    float deck = (float)position_total(node->position.deck);
    for (int choice = 0; choice < CHOICES; choice++) {
        float loss = MAX(standard - values[choice], 0) / (HALVING_LOSS * sqrtf(doubt(standard)));
        float share = weight / (1 + loss * loss);
        if (choice != CHOICE_DRAW)
            visit(search, node->played[choice], share * PLAY_WEIGHT);
        else
            for (int suit = 0; suit < PIGTAIL_SUITS; suit++)
                visit(search, node->drawn[suit], share * (float)node->position.deck[suit] / deck);
    }
}

static void expand(Search *search, Node *node) {
    add_children(search, &node->position, true, node->drawn);
    add_children(search, &node->position, false, node->played);
}

static void visit(Search *search, Node *node, float weight) {
    if (!node || node->on_path || position_total(node->position.deck) == 0 ||
        (node->pass == search->pass && weight <= REVISIT * node->weight))
        return;
    if (node->pass == 0) {
        if (weight * doubt(node->value) < search->least_weight || search->effort_left <= 0)
            return;
        expand(search, node);
    }
    node->pass = search->pass;
    node->weight = weight;
    node->on_path = true;
    float values[CHOICES];
    visit_children(search, node, values, value_choices(node, values), weight);
    node->value = value_choices(node, values);
    node->on_path = false;
}

// The best value among the choices that differ from the best one.
static float runner_up(const Node *root, const float values[CHOICES]) {
    int best = search_best_choice(values);
    float second = -INFINITY;
    for (int choice = 0; choice < CHOICES; choice++) {
        bool alike = choice == best || (choice != CHOICE_DRAW && best != CHOICE_DRAW &&
                                        root->played[choice] == root->played[best]);
        if (!alike)
            second = MAX(second, values[choice]);
    }
    return second;
}

int search_best_choice(const float values[CHOICES]) {
    int best = CHOICE_DRAW;
    for (int suit = 0; suit < PIGTAIL_SUITS; suit++)
        if (values[suit] > values[best])
            best = suit;
    return best;
}

void search_value_choices(const Network *network, const Position *position, int effort,
                          float values[CHOICES]) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GHashTable) nodes = g_hash_table_new(hash_key, g_int64_equal);
    Search search = {network, scratch, nodes, .effort_left = effort, .least_weight = 1};
    Node *root = add_node(&search, position, key_of(position));
    root->on_path = true;
    expand(&search, root);
    for (;;) {
        float best = value_choices(root, values);
        float second = runner_up(root, values);
        float seen = (float)g_hash_table_size(nodes);
        if (search.effort_left <= 0 || search.least_weight < LEAST_WEIGHT ||
            (best - second) * sqrtf(seen) > CLEAR_LEAD)
            return;
        search.pass++;
        search.least_weight *= PASS_STEP;
        visit_children(&search, root, values, second, 1);
    }
}
