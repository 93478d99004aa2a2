#include "bot/strategies/rps/champion/likeness.h"

#include <string.h>

static const Stream streams[LIKENESS_STREAMS] = {THEIR_THROWS, THEIR_STEPS, THEIR_BENDS};

// The part of an agreement that the last round makes up.
static const float close_share = 0.4F, wide_share = 0.12F;
// A round's vote is e to the power of its agreements times this, and less as it ages.
static const float sharpness = 4, fading_each_round = 0.05F;
static const float blank_votes = 80;

static void extend(Agreement *restrict agreement, const uint8_t *restrict earlier, uint8_t symbol) {
    for (int back = 0; back < LIKENESS_ROUNDS; back++) {
        float same = (float)(earlier[back] == symbol) + CLUE_TRICKLE;
        agreement->close[back] += close_share * (same - agreement->close[back]);
        agreement->wide[back] += wide_share * (same - agreement->wide[back]);
    }
}

void likeness_learn(Likeness *likeness, const History *history) {
    for (int index = 0; index < LIKENESS_STREAMS; index++) {
        const uint8_t *symbols = history->symbols[streams[index]];
        extend(&likeness->agreements[index], symbols + 1, symbols[0]);
    }
}

static Arrow vote(const Agreement *agreement, const uint8_t *moves, int rounds) {
    float votes[RPS_THROWS] = {0};
    for (int back = 0; back < rounds; back += BLOCK_CLUES) {
        Block close, wide, age = (Block){0, 1, 2, 3} + (float)back;
        memcpy(&close, &agreement->close[back], sizeof close);
        memcpy(&wide, &agreement->wide[back], sizeof wide);
        Block weights = block_rough_exp((close + wide) * sharpness / 2);
        weights *= weights / (1 + fading_each_round * age);
        for (int lane = 0; lane < MIN(BLOCK_CLUES, rounds - back); lane++)
            votes[moves[back + lane]] += weights[lane];
    }
    return arrow_scale(arrow_of_mix(votes), 1 / (votes[0] + votes[1] + votes[2] + blank_votes));
}

void likeness_add_clues(const Likeness *likeness, const History *history, Clues *clues) {
    int rounds = MIN(history->played - 1, LIKENESS_ROUNDS);
    for (int index = 0; index < LIKENESS_STREAMS; index++) {
        Stream stream = streams[index];
        Arrow move = vote(&likeness->agreements[index], history->symbols[stream], rounds);
        clues_add(clues, CLUE_LIKENESS, history_as_throw(history, stream, THEM, move));
    }
    // People feel that the throw which they have left longest is due.
    Arrow overdue = history_as_throw(history, THEIR_BENDS, THEM, arrow_of(1));
    clues_add(clues, CLUE_LIKENESS, arrow_scale(overdue, 0.3F));
}
