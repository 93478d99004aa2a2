// Each round it gathers predictors, has the ensemble forecast the opponent's throw from them, and
// makes the best reply. Its time and memory do not grow with the match.
#include "bot/strategies/rps/prediction/context_counts.h"
#include "bot/strategies/rps/prediction/ensemble.h"
#include "bot/strategies/rps/prediction/near_repeats.h"
#include "bot/strategies/rps/prediction/second_guesser.h"
#include "bot/strategies/rps/round.h"
#include "bot/strategies/rps/strategies.h"

// Advice that has been losing is not followed, as nobody can gain on random throws. The further
// behind it is in the match, the better the advice must have been.
static const float form_forgetting = 0.02F, worst_form = -6, form_per_point_behind = 0.2F;
// Dice decide between replies that are nearly as good.
static const float jitter = 0.01F;

typedef struct {
    History history;
    ContextCounts *context_counts;
    Repeats repeats;
    NearRepeats near_repeats;
    SecondGuesser guesser;
    Predictors predictors;
    Ensemble ensemble;
    Move advice; // for the round in play, whether or not it was thrown
    float form;  // the advice's wins minus losses of late
    int lead;
} Champion;

static void *start(const Question *first G_GNUC_UNUSED, int parameter G_GNUC_UNUSED) {
    Champion *champion = g_new0(Champion, 1);
    champion->context_counts = context_counts_new();
    return champion;
}

static void free_champion(void *memory) {
    Champion *champion = memory;
    g_free(champion->context_counts);
    g_free(champion);
}

static void learn(Champion *champion, RpsRound round) {
    champion->form =
        champion->form * (1 - form_forgetting) + (float)rps_payoff(champion->advice, round.theirs);
    champion->lead += rps_payoff(round.mine, round.theirs);
    ensemble_learn(&champion->ensemble, &champion->predictors, round.theirs);
    history_add(&champion->history, round.mine, round.theirs);
    context_counts_learn(champion->context_counts, &champion->history);
    repeats_learn(&champion->repeats, &champion->history);
    near_repeats_learn(&champion->near_repeats, &champion->history);
    second_guesser_learn(&champion->guesser, &champion->history);
}

static void gather_predictors(Champion *champion) {
    const History *history = &champion->history;
    Predictors *predictors = &champion->predictors;
    predictors->count = 0;
    history_add_predictors(history, predictors);
    context_counts_add_predictors(champion->context_counts, history, predictors);
    repeats_add_predictors(&champion->repeats, history, predictors);
    near_repeats_add_predictors(&champion->near_repeats, history, predictors);
    second_guesser_add_predictors(&champion->guesser, history, &champion->repeats, predictors);
}

// When a counter has two of our throws level, the safe reply levels all three, and then it throws
// at random. Putting one of the two ahead gains nothing now, but wins the next two visits.
static Belief look_ahead(const Champion *champion, Belief forecast) {
    const Predictors *predictors = &champion->predictors;
    for (int predictor = 0; predictor < predictors->count; predictor++)
        if (predictors->kinds[predictor] == PREDICTOR_COUNTER &&
            selector_is_sure_of(&champion->ensemble.selectors[0], predictor)) {
            Belief throws = {PREDICTOR_IN(predictors->x, predictor),
                             PREDICTOR_IN(predictors->y, predictor)};
            bool torn = belief_dot(throws, throws) < 0.5F;
            return torn ? belief_add(forecast, belief_payoffs(throws), 1) : forecast;
        }
    return forecast;
}

static Move advise(Champion *champion, Random *dice) {
    Belief forecast =
        look_ahead(champion, ensemble_forecast(&champion->ensemble, &champion->predictors));
    Move best = 0;
    float best_payoff = -G_MAXFLOAT;
    for (Move move = 0; move < RPS_THROWS; move++) {
        float payoff = belief_dot(belief_payoffs(forecast), belief_of(move)) +
                       jitter * (float)random_unit(dice);
        if (payoff > best_payoff) {
            best_payoff = payoff;
            best = move;
        }
    }
    return best;
}

static const char *choose(void *memory, const Question *question, Random *dice) {
    Champion *champion = memory;
    bool first = champion->predictors.count == 0;
    RpsRound last;
    if (!first && rps_last_round(question, &last))
        learn(champion, last);
    gather_predictors(champion);
    if (first)
        ensemble_start(&champion->ensemble, &champion->predictors);
    champion->advice = advise(champion, dice);
    float form_needed = worst_form + form_per_point_behind * (float)MAX(-champion->lead, 0);
    bool at_random = first || champion->form < form_needed;
    return rps_throw_text(at_random ? random_below(dice, RPS_THROWS) : champion->advice);
}

const Strategy rps_champion = {
    .name = "champion",
    .help = "weighs hundreds of predictors of the opponent's next throw",
    .start = start,
    .free = free_champion,
    .choose = choose,
};
