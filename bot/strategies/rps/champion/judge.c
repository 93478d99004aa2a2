#include "bot/strategies/rps/champion/judge.h"

// A clue is likelier to be right as it stands than turned, and a perfect fit is worth more than
// its size says.
static const float unturned_bonus = 0.2F, perfect_bonus = 1.25F;

void judge_start(Judge *judge, const JudgeStyle *style) {
    *judge = (Judge){.style = *style};
    for (int clue = 0; clue < MAX_CLUES; clue++)
        CLUE_IN(judge->fame, clue) = 1.0F / MAX_CLUES;
}

static void weigh_evidence(Judge *judge, int blocks) {
    JudgeStyle style = judge->style;
    Block evidence[MAX_BLOCKS], best = {0}, total = {0};
    float bonus = perfect_bonus / (judge->rounds + 1);
    for (int block = 0; block < blocks; block++) {
        Block x = judge->fit_x[block], y = judge->fit_y[block];
        Block explained = (x * x + y * y + unturned_bonus * x * block_max(x, (Block){0})) /
                          (judge->energy[block] + style.doubt);
        evidence[block] = style.sharpness * explained * (1 + bonus * explained);
        best = block_max(best, evidence[block]);
    }
    float most = MAX(MAX(best[0], best[1]), MAX(best[2], best[3]));
    for (int block = 0; block < blocks; block++) {
        judge->trust[block] = block_rough_exp(evidence[block] - most) * judge->fame[block];
        total += judge->trust[block];
    }
    float scale = 1 / block_sum(total);
    for (int block = 0; block < blocks; block++)
        judge->trust[block] *= scale;
}

Arrow judge_forecast(Judge *judge, const Clues *clues) {
    int blocks = clues_blocks(clues);
    weigh_evidence(judge, blocks);
    Block sum_x = {0}, sum_y = {0};
    for (int block = 0; block < blocks; block++) {
        Block share = judge->trust[block] / (judge->energy[block] + judge->style.doubt);
        Block x = clues->x[block], y = clues->y[block];
        sum_x += share * (judge->fit_x[block] * x - judge->fit_y[block] * y);
        sum_y += share * (judge->fit_x[block] * y + judge->fit_y[block] * x);
    }
    return (Arrow){block_sum(sum_x), block_sum(sum_y)};
}

void judge_learn(Judge *judge, const Clues *clues, Move thrown) {
    JudgeStyle style = judge->style;
    Arrow seen = arrow_of(thrown);
    float kept = 1 - style.forgetting, fame_kept = 1 - style.fame_gain - style.fame_loss;
    judge->rounds = judge->rounds * kept + 1;
    for (int block = 0, blocks = clues_blocks(clues); block < blocks; block++) {
        Block x = clues->x[block] + CLUE_TRICKLE, y = clues->y[block] + CLUE_TRICKLE;
        judge->fit_x[block] = judge->fit_x[block] * kept + seen.x * x + seen.y * y;
        judge->fit_y[block] = judge->fit_y[block] * kept + seen.y * x - seen.x * y;
        judge->energy[block] = judge->energy[block] * kept + x * x + y * y;
        judge->fame[block] = judge->fame[block] * fame_kept +
                             style.fame_gain * judge->trust[block] + style.fame_loss / MAX_CLUES;
    }
}

bool judge_is_sure_of(const Judge *judge, int clue) {
    return CLUE_IN(judge->trust, clue) > 0.5F &&
           CLUE_IN(judge->fit_x, clue) > 0.8F * CLUE_IN(judge->energy, clue);
}
