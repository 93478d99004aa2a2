#include "bot/strategies/rps/champion/mixer.h"

// Old errors fade, so that it still learns late in a long match.
static const float errors_kept = 0.999F;
static const float largest_logit = 15;

void mixer_start(Mixer *mixer, const MixerStyle *style, const Expectation expectations[CLUE_KINDS],
                 const Clues *clues) {
    *mixer = (Mixer){.style = *style};
    for (int clue = 0; clue < clues->count; clue++) {
        Expectation expected = expectations[clues->kinds[clue]];
        CLUE_IN(mixer->first_weight, clue) = style->faith * expected.weight;
        CLUE_IN(mixer->rate, clue) = expected.rate;
    }
}

static Arrow softmax(Arrow logits) {
    float odds[RPS_THROWS];
    for (Move move = 0; move < RPS_THROWS; move++) {
        float logit = arrow_dot(logits, arrow_of(move));
        odds[move] = expf(CLAMP(logit, -largest_logit, largest_logit));
    }
    return arrow_scale(arrow_of_mix(odds), 1 / (odds[0] + odds[1] + odds[2]));
}

Arrow mixer_forecast(Mixer *mixer, const Clues *clues) {
    Block sum_x = {0}, sum_y = {0};
    for (int block = 0, blocks = clues_blocks(clues); block < blocks; block++) {
        Block x = mixer->first_weight[block] + mixer->learned_x[block], y = mixer->learned_y[block];
        sum_x += x * clues->x[block] - y * clues->y[block];
        sum_y += x * clues->y[block] + y * clues->x[block];
    }
    mixer->forecast = softmax((Arrow){block_sum(sum_x), block_sum(sum_y)});
    return mixer->forecast;
}

void mixer_learn(Mixer *mixer, const Clues *clues, Move thrown) {
    MixerStyle style = mixer->style;
    Arrow error = arrow_add(arrow_of(thrown), mixer->forecast, -1);
    mixer->errors = mixer->errors * errors_kept + arrow_dot(error, error) + CLUE_TRICKLE;
    error = arrow_scale(error, style.rate / sqrtf(1 + mixer->errors * style.cooling));
    float kept = 1 - style.forgetting, trickle = CLUE_TRICKLE * CLUE_TRICKLE;
    for (int block = 0, blocks = clues_blocks(clues); block < blocks; block++) {
        Block x = clues->x[block], y = clues->y[block];
        Block learned_x = mixer->learned_x[block], learned_y = mixer->learned_y[block];
        Block size = block_max(learned_x, -learned_x) + block_max(learned_y, -learned_y);
        Block rate = mixer->rate[block] + style.focus * size / (1 + size);
        mixer->learned_x[block] = learned_x * kept + trickle + rate * (error.x * x + error.y * y);
        mixer->learned_y[block] =
            learned_y * kept + trickle + rate * style.turn_rate * (error.y * x - error.x * y);
    }
}
