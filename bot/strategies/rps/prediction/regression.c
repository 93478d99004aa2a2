#include "bot/strategies/rps/prediction/regression.h"

// Old errors fade, so that it still learns late in a long match.
static const float errors_kept = 0.999F;
static const float largest_logit = 15;

void regression_start(Regression *regression, const RegressionStyle *style,
                      const Expectation expectations[PREDICTOR_KINDS],
                      const Predictors *predictors) {
    *regression = (Regression){.style = *style};
    for (int predictor = 0; predictor < predictors->count; predictor++) {
        Expectation expected = expectations[predictors->kinds[predictor]];
        PREDICTOR_IN(regression->first_weight, predictor) = style->faith * expected.weight;
        PREDICTOR_IN(regression->rate, predictor) = expected.rate;
    }
}

static Belief softmax(Belief logits) {
    float odds[RPS_THROWS];
    for (Move move = 0; move < RPS_THROWS; move++) {
        float logit = belief_dot(logits, belief_of(move));
        odds[move] = expf(CLAMP(logit, -largest_logit, largest_logit));
    }
    return belief_scale(belief_of_mix(odds), 1 / (odds[0] + odds[1] + odds[2]));
}

Belief regression_forecast(Regression *regression, const Predictors *predictors) {
    Block sum_x = {0}, sum_y = {0};
    for (int block = 0, blocks = predictors_blocks(predictors); block < blocks; block++) {
        Block x = regression->first_weight[block] + regression->learned_x[block],
              y = regression->learned_y[block];
        sum_x += x * predictors->x[block] - y * predictors->y[block];
        sum_y += x * predictors->y[block] + y * predictors->x[block];
    }
    regression->forecast = softmax((Belief){block_sum(sum_x), block_sum(sum_y)});
    return regression->forecast;
}

void regression_learn(Regression *regression, const Predictors *predictors, Move thrown) {
    RegressionStyle style = regression->style;
    Belief error = belief_add(belief_of(thrown), regression->forecast, -1);
    regression->errors =
        regression->errors * errors_kept + belief_dot(error, error) + PREDICTOR_TRICKLE;
    error = belief_scale(error, style.rate / sqrtf(1 + regression->errors * style.cooling));
    float kept = 1 - style.forgetting, trickle = PREDICTOR_TRICKLE * PREDICTOR_TRICKLE;
    for (int block = 0, blocks = predictors_blocks(predictors); block < blocks; block++) {
        Block x = predictors->x[block], y = predictors->y[block];
        Block learned_x = regression->learned_x[block], learned_y = regression->learned_y[block];
        Block size = block_max(learned_x, -learned_x) + block_max(learned_y, -learned_y);
        Block rate = regression->rate[block] + style.focus * size / (1 + size);
        regression->learned_x[block] =
            learned_x * kept + trickle + rate * (error.x * x + error.y * y);
        regression->learned_y[block] =
            learned_y * kept + trickle + rate * style.turn_rate * (error.y * x - error.x * y);
    }
}
