#include "bot/strategies/rps/prediction/near_repeats.h"

#include <string.h>

static const Stream streams[NEAR_REPEAT_STREAMS] = {THEIR_THROWS, THEIR_STEPS, THEIR_DIRECTIONS};

// The part of an agreement that the last round makes up.
static const float close_share = 0.4F, wide_share = 0.12F;
// A round's vote is e to the power of its agreements times this, and less as it ages.
static const float sharpness = 4, fading_each_round = 0.05F;
static const float blank_votes = 80;

static void extend(Agreement *restrict agreement, const uint8_t *restrict earlier, uint8_t symbol) {
    for (int back = 0; back < NEAR_REPEAT_ROUNDS; back++) {
        float same = (float)(earlier[back] == symbol) + PREDICTOR_TRICKLE;
        agreement->close[back] += close_share * (same - agreement->close[back]);
        agreement->wide[back] += wide_share * (same - agreement->wide[back]);
    }
}

void near_repeats_learn(NearRepeats *near_repeats, const History *history) {
    for (int index = 0; index < NEAR_REPEAT_STREAMS; index++) {
        const uint8_t *symbols = history->symbols[streams[index]];
        extend(&near_repeats->agreements[index], symbols + 1, symbols[0]);
    }
}

static Belief vote(const Agreement *agreement, const uint8_t *moves, int rounds) {
    float votes[RPS_THROWS] = {0};
    for (int back = 0; back < rounds; back += BLOCK_PREDICTORS) {
        Block close, wide, age = (Block){0, 1, 2, 3} + (float)back;
        memcpy(&close, &agreement->close[back], sizeof close);
        memcpy(&wide, &agreement->wide[back], sizeof wide);
        Block weights = block_rough_exp((close + wide) * sharpness / 2);
        weights *= weights / (1 + fading_each_round * age);
        for (int lane = 0; lane < MIN(BLOCK_PREDICTORS, rounds - back); lane++)
            votes[moves[back + lane]] += weights[lane];
    }
    return belief_scale(belief_of_mix(votes), 1 / (votes[0] + votes[1] + votes[2] + blank_votes));
}

void near_repeats_add_predictors(const NearRepeats *near_repeats, const History *history,
                                 Predictors *predictors) {
    int rounds = MIN(history->played - 1, NEAR_REPEAT_ROUNDS);
    for (int index = 0; index < NEAR_REPEAT_STREAMS; index++) {
        Stream stream = streams[index];
        Belief move = vote(&near_repeats->agreements[index], history->symbols[stream], rounds);
        predictors_add(predictors, PREDICTOR_NEAR_REPEAT,
                       history_as_throw(history, stream, THEM, move));
    }
    // People feel that the throw which they have left longest is due.
    Belief overdue = history_as_throw(history, THEIR_DIRECTIONS, THEM, belief_of(1));
    predictors_add(predictors, PREDICTOR_NEAR_REPEAT, belief_scale(overdue, 0.3F));
}
