#include "bot/strategies/rps/champion/tallies.h"

typedef struct {
    Stream stream;
    int order;     // how many of the stream's last symbols make the context
    bool mirrored; // whether an opponent is likely to count our throws in it
    int period;    // if set, the context is the round's number modulo this
} Context;

// The first are those that a blend draws on, with the fewest cases first.
static const Context contexts[] = {
    {THEIR_THROWS, 0, true, 0},  {THEIR_THROWS, 1, true, 0},  {MY_THROWS, 1, true, 0},
    {BOTH_THROWS, 1, true, 0},   {THEIR_THROWS, 2, true, 0},  {MY_THROWS, 2, true, 0},
    {BOTH_THROWS, 2, true, 0},   {THEIR_THROWS, 3, true, 0},  {MY_THROWS, 3, true, 0},
    {BOTH_THROWS, 3, true, 0},   {THEIR_THROWS, 4, true, 0},  {MY_THROWS, 4, true, 0},
    {MY_THROWS, 5, true, 0},     {THEIR_STEPS, 0, true, 0},   {THEIR_STEPS, 1, false, 0},
    {THEIR_STEPS, 2, false, 0},  {THEIR_STEPS, 3, false, 0},  {THEIR_STEPS, 4, false, 0},
    {MY_STEPS, 1, true, 0},      {MY_STEPS, 2, false, 0},     {OUTCOMES, 1, true, 0},
    {OUTCOMES, 2, false, 0},     {BOTH_STEPS, 1, true, 0},    {BOTH_STEPS, 2, false, 0},
    {THEIR_BENDS, 0, false, 0},  {THEIR_BENDS, 1, false, 0},  {THEIR_BENDS, 2, false, 0},
    {THEIR_BENDS, 3, false, 0},  {THEIR_BENDS, 5, false, 0},  {THEIR_THROWS, 0, false, 2},
    {THEIR_THROWS, 0, false, 3}, {THEIR_THROWS, 0, false, 4}, {THEIR_THROWS, 0, false, 5},
    {THEIR_STEPS, 0, false, 2},  {THEIR_STEPS, 0, false, 6},  {THEIR_STEPS, 0, false, 9},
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
    Arrow moves[SIDES][MEMORIES];
    int my_counts[RPS_THROWS]; // exact, so that ties stay ties
    int last_visit;
} Tally;

struct Tallies {
    Tally *tables[CONTEXTS];
    Tally *current[CONTEXTS];
    Tally all[];
};

static size_t table_size(const Context *context) {
    size_t size = (size_t)MAX(context->period, 1);
    for (int back = 0; back < context->order; back++)
        size *= (size_t)stream_symbols(context->stream);
    return size + 1; // the last is for the rounds before the context is whole
}

Tallies *tallies_new(void) {
    size_t total = 0;
    for (int index = 0; index < CONTEXTS; index++)
        total += table_size(&contexts[index]);
    Tallies *tallies = g_malloc0(sizeof(Tallies) + total * sizeof(Tally));
    Tally *table = tallies->all;
    for (int index = 0; index < CONTEXTS; index++) {
        tallies->tables[index] = table;
        table += table_size(&contexts[index]);
    }
    return tallies;
}

void tallies_learn(Tallies *tallies, const History *history) {
    for (int index = 0; index < CONTEXTS; index++) {
        Tally *tally = tallies->current[index];
        for (Memory memory = 0; memory < MEMORIES; memory++)
            tally->visits[memory] = tally->visits[memory] * kept_each_visit[memory] + 1;
        for (Side side = 0; side < SIDES; side++) {
            Move move = history_moves(history, contexts[index].stream, side)[0];
            Arrow *moves = tally->moves[side], made = arrow_of(move);
            made.y += CLUE_TRICKLE;
            for (Memory memory = 0; memory < MEMORIES; memory++)
                moves[memory] = arrow_add(made, moves[memory], kept_each_visit[memory]);
            tally->my_counts[move] += side == ME;
        }
    }
}

static Tally *visit(Tally *table, const Context *context, const History *history) {
    int place = context->period ? history->played % context->period : 0;
    for (int back = 0; back < context->order; back++)
        place = place * stream_symbols(context->stream) + history->symbols[context->stream][back];
    bool whole = history->played >= context->order + stream_is_relative(context->stream);
    Tally *tally = &table[whole ? (size_t)place : table_size(context) - 1];

    float age = 1 + fading_each_round * (float)(history->played - tally->last_visit);
    tally->last_visit = history->played;
    tally->visits[BY_AGE] /= age * age;
    for (Side side = 0; side < SIDES; side++)
        tally->moves[side][BY_AGE] = arrow_scale(tally->moves[side][BY_AGE], 1 / (age * age));
    return tally;
}

// Their mean move, shortened where there were few.
static Arrow their_habit(const Tally *tally, Memory memory) {
    return arrow_scale(tally->moves[THEM][memory], 1 / (tally->visits[memory] + 1.35F));
}

static Arrow my_excess(const Tally *tally) {
    const int *counts = tally->my_counts;
    return arrow_of_mix(
        (float[]){(float)(counts[0] - counts[2]), (float)(counts[1] - counts[2]), 0});
}

static void add_habits(const Context *context, const Tally *tally, const History *history,
                       Clues *clues) {
    Stream stream = context->stream;
    if (context->period) {
        Arrow habit = their_habit(tally, FOR_EVER);
        clues_add(clues, CLUE_REFLEX, history_as_throw(history, stream, THEM, habit));
        return;
    }
    for (Memory memory = 0; memory < MEMORIES; memory++)
        if (memory != GLACIAL)
            clues_add(clues, stream_is_theirs_alone(stream) ? CLUE_HABIT : CLUE_JOINT,
                      history_as_throw(history, stream, THEM, their_habit(tally, memory)));
    Arrow leaning = arrow_squash(tally->moves[THEM][FOR_EVER], 0.75F);
    clues_add(clues, CLUE_LEANING, history_as_throw(history, stream, THEM, leaning));
}

// What an opponent would throw who kept this tally of us, in each of the usual ways to use one.
static void add_mirrors(const Context *context, const Tally *tally, const History *history,
                        Clues *clues) {
    Arrow excess = history_as_throw(history, context->stream, ME, my_excess(tally));
    clues_add(clues, CLUE_COUNTER, arrow_beat_likeliest(excess));
    clues_add(clues, CLUE_MIRROR, arrow_best_reply(excess));
    clues_add(clues, CLUE_MIRROR,
              arrow_turn(arrow_squash(excess, 1 + tally->visits[FOR_EVER] / 3), 1));
    for (Memory memory = GLACIAL; memory < MEMORIES; memory++) {
        Arrow mine = history_as_throw(history, context->stream, ME, tally->moves[ME][memory]);
        clues_add(clues, CLUE_MIRROR, arrow_turn(arrow_squash(mine, 0.4F), 1));
    }
    if (context->order <= 2) { // ties that go to the first throw, or to the last
        unsigned leaders = arrow_leaders(excess);
        clues_add(clues, CLUE_MIRROR, arrow_of(1 + g_bit_nth_lsf(leaders, -1)));
        clues_add(clues, CLUE_MIRROR, arrow_of(1 + g_bit_nth_msf(leaders, RPS_THROWS)));
    }
    if (context->order <= 1) // our rarest throw is due
        clues_add(clues, CLUE_MIRROR, arrow_beat_likeliest(arrow_scale(excess, -1)));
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

static void add_blend(const Tallies *tallies, unsigned streams, int count, Clues *clues) {
    Arrow blended[BLEND_RULES] = {0};
    float loudness = 1, significance = 0, lopsidedness = 0;
    for (int index = 0; index < count; index++) {
        if (contexts[index].order > 0 && !(streams >> contexts[index].stream & 1))
            continue;
        Arrow excess = my_excess(tallies->current[index]);
        float visits = tallies->current[index]->visits[FOR_EVER];
        float strength = arrow_dot(excess, excess) / (visits + 1);
        blended[EQUAL_VOTES] = arrow_add(blended[EQUAL_VOTES], excess, 1 / (visits + 1));
        blended[LONGER_IS_LOUDER] = arrow_add(blended[LONGER_IS_LOUDER], excess, loudness);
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
        clues_add(clues, CLUE_BLEND, arrow_beat_likeliest(blended[rule]));
        clues_add(clues, CLUE_BLEND, arrow_best_reply(blended[rule]));
    }
}

void tallies_add_clues(Tallies *tallies, const History *history, Clues *clues) {
    for (int index = 0; index < CONTEXTS; index++) {
        const Context *context = &contexts[index];
        tallies->current[index] = visit(tallies->tables[index], context, history);
        add_habits(context, tallies->current[index], history, clues);
        if (context->mirrored)
            add_mirrors(context, tallies->current[index], history, clues);
    }
    for (size_t index = 0; index < G_N_ELEMENTS(blends); index++)
        add_blend(tallies, blends[index].streams, blends[index].contexts, clues);
}
