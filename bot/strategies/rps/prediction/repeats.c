#include "bot/strategies/rps/prediction/repeats.h"

#include <string.h>

enum {
    LONGEST_RUN = 250,
    MOST_VOTES = 16,
    CHUNK = 16, // a loop of this length becomes vector instructions
};

static const int windows[] = {16, 96, HISTORY_ROUNDS};

static void extend(uint8_t *restrict runs, const uint8_t *restrict earlier, uint8_t symbol) {
    for (int back = 0; back < HISTORY_ROUNDS; back++) {
        uint8_t longer = (uint8_t)(runs[back] + 1);
        runs[back] = (uint8_t)(MIN(longer, LONGEST_RUN) & -(earlier[back] == symbol));
    }
}

void repeats_learn(Repeats *repeats, const History *history) {
    int known = MIN(history->played - 1, HISTORY_ROUNDS);
    for (Stream stream = 0; stream <= BOTH_STEPS; stream++) {
        const uint8_t *symbols = history->symbols[stream];
        extend(repeats->runs[stream], symbols + 1, symbols[0]);
        memset(repeats->runs[stream] + known, 0, (size_t)(HISTORY_ROUNDS - known));
    }
}

int repeats_find(const Repeats *repeats, Stream stream, int window) {
    const uint8_t *runs = repeats->runs[stream];
    uint8_t longest = 0;
    int chunked = window / CHUNK * CHUNK;
    for (int back = 0; back < chunked; back++)
        longest = MAX(longest, runs[back]);
    for (int back = chunked; back < window; back++)
        longest = MAX(longest, runs[back]);
    return (int)((const uint8_t *)memchr(runs, longest, HISTORY_ROUNDS) - runs);
}

// Their throw if they do as they did then, or if they expect us to.
static Belief as_then(const History *history, Stream stream, Side side, long back) {
    Belief move = belief_of(history_moves(history, stream, side)[back]);
    return belief_turn(history_as_throw(history, stream, side, move), side == ME);
}

static PredictorKind kind_of(Stream stream) {
    return stream_is_theirs_alone(stream) ? PREDICTOR_REPEAT : PREDICTOR_JOINT;
}

// Every repeat as long as the one at `latest` has a vote.
static void add_votes(const uint8_t *runs, int latest, const History *history, Stream stream,
                      Predictors *predictors) {
    Belief theirs = {0}, mine = {0}, oldest = {0};
    int length = runs[latest], votes = 0;
    for (const uint8_t *run = runs + latest; length > 0 && run && votes < MOST_VOTES; votes++) {
        theirs = belief_add(theirs, as_then(history, stream, THEM, run - runs), 1);
        oldest = as_then(history, stream, ME, run - runs);
        mine = belief_add(mine, oldest, 1);
        run = memchr(run + 1, length, (size_t)(runs + HISTORY_ROUNDS - run - 1));
    }
    // In bits, how much longer it is than the longest repeat that chance would give.
    float bits_each = stream_symbols(stream) == RPS_THROWS ? 1.585F : 3.17F;
    float by_chance = (float)g_bit_storage((gulong)MIN(history->played, HISTORY_ROUNDS)) - 0.5F;
    float surprise = MAX((float)length * bits_each - by_chance, 0);
    predictors_add(predictors, kind_of(stream),
                   belief_scale(theirs, surprise / (surprise + 2.8F) / (float)MAX(votes, 1)));
    if (!stream_is_relative(stream)) {
        predictors_add(predictors, PREDICTOR_MIRROR, belief_of_set(belief_leaders(mine)));
        predictors_add(predictors, PREDICTOR_MIRROR, oldest);
    }
}

void repeats_add_predictors(const Repeats *repeats, const History *history,
                            Predictors *predictors) {
    for (Stream stream = 0; stream <= BOTH_STEPS; stream++) {
        int back = 0;
        for (size_t index = 0; index < G_N_ELEMENTS(windows); index++) {
            back = repeats_find(repeats, stream, windows[index]);
            float length = repeats->runs[stream][back];
            predictors_add(
                predictors, kind_of(stream),
                belief_scale(as_then(history, stream, THEM, back), length / (length + 1.5F)));
            predictors_add(predictors, PREDICTOR_MIRROR,
                           belief_scale(as_then(history, stream, ME, back), MIN(length, 1)));
        }
        add_votes(repeats->runs[stream], back, history, stream, predictors);
    }
}
