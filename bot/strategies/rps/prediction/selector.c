#include "bot/strategies/rps/prediction/selector.h"

// A predictor is likelier to be right as it stands than turned, and a perfect fit is worth more
// than its size says.
static const float unturned_bonus = 0.2F, perfect_bonus = 1.25F;

void selector_start(Selector *selector, const SelectorStyle *style) {
    *selector = (Selector){.style = *style};
    for (int predictor = 0; predictor < MAX_PREDICTORS; predictor++)
        PREDICTOR_IN(selector->prior, predictor) = 1.0F / MAX_PREDICTORS;
}

static void weigh_evidence(Selector *selector, int blocks) {
    SelectorStyle style = selector->style;
    Block evidence[MAX_BLOCKS], best = {0}, total = {0};
    float bonus = perfect_bonus / (selector->rounds + 1);
    for (int block = 0; block < blocks; block++) {
        Block x = selector->fit_x[block], y = selector->fit_y[block];
        Block explained = (x * x + y * y + unturned_bonus * x * block_max(x, (Block){0})) /
                          (selector->energy[block] + style.doubt);
        evidence[block] = style.sharpness * explained * (1 + bonus * explained);
        best = block_max(best, evidence[block]);
    }
    float most = MAX(MAX(best[0], best[1]), MAX(best[2], best[3]));
    for (int block = 0; block < blocks; block++) {
        selector->trust[block] = block_rough_exp(evidence[block] - most) * selector->prior[block];
        total += selector->trust[block];
    }
    float scale = 1 / block_sum(total);
    for (int block = 0; block < blocks; block++)
        selector->trust[block] *= scale;
}

Belief selector_forecast(Selector *selector, const Predictors *predictors) {
    int blocks = predictors_blocks(predictors);
    weigh_evidence(selector, blocks);
    Block sum_x = {0}, sum_y = {0};
    for (int block = 0; block < blocks; block++) {
        Block share = selector->trust[block] / (selector->energy[block] + selector->style.doubt);
        Block x = predictors->x[block], y = predictors->y[block];
        sum_x += share * (selector->fit_x[block] * x - selector->fit_y[block] * y);
        sum_y += share * (selector->fit_x[block] * y + selector->fit_y[block] * x);
    }
    return (Belief){block_sum(sum_x), block_sum(sum_y)};
}

void selector_learn(Selector *selector, const Predictors *predictors, Move thrown) {
    SelectorStyle style = selector->style;
    Belief seen = belief_of(thrown);
    float kept = 1 - style.forgetting, prior_kept = 1 - style.prior_gain - style.prior_loss;
    selector->rounds = selector->rounds * kept + 1;
    for (int block = 0, blocks = predictors_blocks(predictors); block < blocks; block++) {
        Block x = predictors->x[block] + PREDICTOR_TRICKLE,
              y = predictors->y[block] + PREDICTOR_TRICKLE;
        selector->fit_x[block] = selector->fit_x[block] * kept + seen.x * x + seen.y * y;
        selector->fit_y[block] = selector->fit_y[block] * kept + seen.y * x - seen.x * y;
        selector->energy[block] = selector->energy[block] * kept + x * x + y * y;
        selector->prior[block] = selector->prior[block] * prior_kept +
                                 style.prior_gain * selector->trust[block] +
                                 style.prior_loss / MAX_PREDICTORS;
    }
}

bool selector_is_sure_of(const Selector *selector, int predictor) {
    return PREDICTOR_IN(selector->trust, predictor) > 0.5F &&
           PREDICTOR_IN(selector->fit_x, predictor) >
               0.8F * PREDICTOR_IN(selector->energy, predictor);
}
