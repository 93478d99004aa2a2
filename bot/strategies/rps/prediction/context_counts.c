#include "bot/strategies/rps/prediction/context_counts.h"

typedef struct {
    Stream stream;
    int order;     // how many of the stream's last symbols make the context
    bool mirrored; // whether an opponent is likely to count our throws in it
    int period;    // if set, the context is the round's number modulo this
} Context;

// The first are those that a blend draws on, with the fewest cases first.
static const Context contexts[] = {
    {THEIR_THROWS, 0, true, 0},      {THEIR_THROWS, 1, true, 0},
    {MY_THROWS, 1, true, 0},         {BOTH_THROWS, 1, true, 0},
    {THEIR_THROWS, 2, true, 0},      {MY_THROWS, 2, true, 0},
    {BOTH_THROWS, 2, true, 0},       {THEIR_THROWS, 3, true, 0},
    {MY_THROWS, 3, true, 0},         {BOTH_THROWS, 3, true, 0},
    {THEIR_THROWS, 4, true, 0},      {MY_THROWS, 4, true, 0},
    {MY_THROWS, 5, true, 0},         {THEIR_STEPS, 0, true, 0},
    {THEIR_STEPS, 1, false, 0},      {THEIR_STEPS, 2, false, 0},
    {THEIR_STEPS, 3, false, 0},      {THEIR_STEPS, 4, false, 0},
    {MY_STEPS, 1, true, 0},          {MY_STEPS, 2, false, 0},
    {OUTCOMES, 1, true, 0},          {OUTCOMES, 2, false, 0},
    {BOTH_STEPS, 1, true, 0},        {BOTH_STEPS, 2, false, 0},
    {THEIR_DIRECTIONS, 0, false, 0}, {THEIR_DIRECTIONS, 1, false, 0},
    {THEIR_DIRECTIONS, 2, false, 0}, {THEIR_DIRECTIONS, 3, false, 0},
    {THEIR_DIRECTIONS, 5, false, 0}, {THEIR_THROWS, 0, false, 2},
    {THEIR_THROWS, 0, false, 3},     {THEIR_THROWS, 0, false, 4},
    {THEIR_THROWS, 0, false, 5},     {THEIR_STEPS, 0, false, 2},
    {THEIR_STEPS, 0, false, 6},      {THEIR_STEPS, 0, false, 9},
};

// The contexts that an opponent might weigh together.
static const struct {
    unsigned streams; // as bits; order 0 belongs to every stream
    int contexts;     // among this many from the top of the table
} blends[] = {{1U << MY_THROWS, 13}, {1U << BOTH_THROWS, 10}, {~0U, 7}, {~0U, 12}};

enum {
    CONTEXTS = G_N_ELEMENTS(contexts)
};

typedef enum {
    FOR_EVER,
    GLACIAL, // only a program remembers so, and so it is used only in mirrors
    SLOW,
    FAST,
    BY_AGE, // fades with the rounds that pass, not with the visits
    MEMORIES,
} Memory;

static const float kept_each_visit[MEMORIES] = {1, 0.975F, 0.91F, 0.65F, 1};
static const float fading_each_round = 0.035F;

// What the players did in one case of a context.
typedef struct {
    float visits[MEMORIES];
    Belief moves[SIDES][MEMORIES];
    int my_counts[RPS_THROWS]; // exact, so that ties stay ties
    int last_visit;
} CountEntry;

struct ContextCounts {
    CountEntry *tables[CONTEXTS];
    CountEntry *current[CONTEXTS];
    CountEntry all[];
};

static size_t table_size(const Context *context) {
    size_t size = (size_t)MAX(context->period, 1);
    for (int back = 0; back < context->order; back++)
        size *= (size_t)stream_symbols(context->stream);
    return size + 1; // the last is for the rounds before the context is whole
}

ContextCounts *context_counts_new(void) {
    size_t total = 0;
    for (int index = 0; index < CONTEXTS; index++)
        total += table_size(&contexts[index]);
    ContextCounts *context_counts = g_malloc0(sizeof(ContextCounts) + total * sizeof(CountEntry));
    CountEntry *table = context_counts->all;
    for (int index = 0; index < CONTEXTS; index++) {
        context_counts->tables[index] = table;
        table += table_size(&contexts[index]);
    }
    return context_counts;
}

void context_counts_learn(ContextCounts *context_counts, const History *history) {
    for (int index = 0; index < CONTEXTS; index++) {
        CountEntry *entry = context_counts->current[index];
        for (Memory memory = 0; memory < MEMORIES; memory++)
            entry->visits[memory] = entry->visits[memory] * kept_each_visit[memory] + 1;
        for (Side side = 0; side < SIDES; side++) {
            Move move = history_moves(history, contexts[index].stream, side)[0];
            Belief *moves = entry->moves[side], made = belief_of(move);
            made.y += PREDICTOR_TRICKLE;
            for (Memory memory = 0; memory < MEMORIES; memory++)
                moves[memory] = belief_add(made, moves[memory], kept_each_visit[memory]);
            entry->my_counts[move] += side == ME;
        }
    }
}

static CountEntry *visit(CountEntry *table, const Context *context, const History *history) {
    int place = context->period ? history->played % context->period : 0;
    for (int back = 0; back < context->order; back++)
        place = place * stream_symbols(context->stream) + history->symbols[context->stream][back];
    bool whole = history->played >= context->order + stream_is_relative(context->stream);
    CountEntry *entry = &table[whole ? (size_t)place : table_size(context) - 1];

    float age = 1 + fading_each_round * (float)(history->played - entry->last_visit);
    entry->last_visit = history->played;
    entry->visits[BY_AGE] /= age * age;
    for (Side side = 0; side < SIDES; side++)
        entry->moves[side][BY_AGE] = belief_scale(entry->moves[side][BY_AGE], 1 / (age * age));
    return entry;
}

// Their mean move, shortened where there were few.
static Belief their_habit(const CountEntry *entry, Memory memory) {
    return belief_scale(entry->moves[THEM][memory], 1 / (entry->visits[memory] + 1.35F));
}

static Belief my_excess(const CountEntry *entry) {
    const int *counts = entry->my_counts;
    return belief_of_mix(
        (float[]){(float)(counts[0] - counts[2]), (float)(counts[1] - counts[2]), 0});
}

static void add_habits(const Context *context, const CountEntry *entry, const History *history,
                       Predictors *predictors) {
    Stream stream = context->stream;
    if (context->period) {
        Belief habit = their_habit(entry, FOR_EVER);
        predictors_add(predictors, PREDICTOR_REFLEX,
                       history_as_throw(history, stream, THEM, habit));
        return;
    }
    for (Memory memory = 0; memory < MEMORIES; memory++)
        if (memory != GLACIAL)
            predictors_add(predictors,
                           stream_is_theirs_alone(stream) ? PREDICTOR_HABIT : PREDICTOR_JOINT,
                           history_as_throw(history, stream, THEM, their_habit(entry, memory)));
    Belief leaning = belief_squash(entry->moves[THEM][FOR_EVER], 0.75F);
    predictors_add(predictors, PREDICTOR_LEANING, history_as_throw(history, stream, THEM, leaning));
}

// What an opponent would throw who kept this entry of us, in each of the usual ways to use one.
static void add_mirrors(const Context *context, const CountEntry *entry, const History *history,
                        Predictors *predictors) {
    Belief excess = history_as_throw(history, context->stream, ME, my_excess(entry));
    predictors_add(predictors, PREDICTOR_COUNTER, belief_beat_likeliest(excess));
    predictors_add(predictors, PREDICTOR_MIRROR, belief_best_reply(excess));
    predictors_add(predictors, PREDICTOR_MIRROR,
                   belief_turn(belief_squash(excess, 1 + entry->visits[FOR_EVER] / 3), 1));
    for (Memory memory = GLACIAL; memory < MEMORIES; memory++) {
        Belief mine = history_as_throw(history, context->stream, ME, entry->moves[ME][memory]);
        predictors_add(predictors, PREDICTOR_MIRROR, belief_turn(belief_squash(mine, 0.4F), 1));
    }
    if (context->order <= 2) { // ties that go to the first throw, or to the last
        unsigned leaders = belief_leaders(excess);
        predictors_add(predictors, PREDICTOR_MIRROR, belief_of(1 + g_bit_nth_lsf(leaders, -1)));
        predictors_add(predictors, PREDICTOR_MIRROR,
                       belief_of(1 + g_bit_nth_msf(leaders, RPS_THROWS)));
    }
    if (context->order <= 1) // our rarest throw is due
        predictors_add(predictors, PREDICTOR_MIRROR,
                       belief_beat_likeliest(belief_scale(excess, -1)));
}

typedef enum {
    EQUAL_VOTES,
    LONGER_IS_LOUDER,
    LONGEST_SEEN,
    LONGEST_SEEN_OFTEN,
    MOST_SIGNIFICANT,
    MOST_LOPSIDED,
    BLEND_RULES,
} BlendRule;

static void add_blend(const ContextCounts *context_counts, unsigned streams, int count,
                      Predictors *predictors) {
    Belief blended[BLEND_RULES] = {0};
    float loudness = 1, significance = 0, lopsidedness = 0;
    for (int index = 0; index < count; index++) {
        if (contexts[index].order > 0 && !(streams >> contexts[index].stream & 1))
            continue;
        Belief excess = my_excess(context_counts->current[index]);
        float visits = context_counts->current[index]->visits[FOR_EVER];
        float strength = belief_dot(excess, excess) / (visits + 1);
        blended[EQUAL_VOTES] = belief_add(blended[EQUAL_VOTES], excess, 1 / (visits + 1));
        blended[LONGER_IS_LOUDER] = belief_add(blended[LONGER_IS_LOUDER], excess, loudness);
        loudness *= 2;
        if (visits > 0)
            blended[LONGEST_SEEN] = excess;
        if (visits > 3)
            blended[LONGEST_SEEN_OFTEN] = excess;
        if (strength > significance) {
            significance = strength;
            blended[MOST_SIGNIFICANT] = excess;
        }
        if (strength / (visits + 3) > lopsidedness) {
            lopsidedness = strength / (visits + 3);
            blended[MOST_LOPSIDED] = excess;
        }
    }
    for (BlendRule rule = 0; rule < BLEND_RULES; rule++) {
        predictors_add(predictors, PREDICTOR_BLEND, belief_beat_likeliest(blended[rule]));
        predictors_add(predictors, PREDICTOR_BLEND, belief_best_reply(blended[rule]));
    }
}

void context_counts_add_predictors(ContextCounts *context_counts, const History *history,
                                   Predictors *predictors) {
    for (int index = 0; index < CONTEXTS; index++) {
        const Context *context = &contexts[index];
        context_counts->current[index] = visit(context_counts->tables[index], context, history);
        add_habits(context, context_counts->current[index], history, predictors);
        if (context->mirrored)
            add_mirrors(context, context_counts->current[index], history, predictors);
    }
    for (size_t index = 0; index < G_N_ELEMENTS(blends); index++)
        add_blend(context_counts, blends[index].streams, blends[index].contexts, predictors);
}
