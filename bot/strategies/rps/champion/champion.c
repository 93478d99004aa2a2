// Each round it gathers clues, has the ensemble forecast the opponent's throw from them, and makes
// the best reply. Its time and memory do not grow with the match.
#include "bot/strategies/rps/champion/ensemble.h"
#include "bot/strategies/rps/champion/likeness.h"
#include "bot/strategies/rps/champion/rival.h"
#include "bot/strategies/rps/champion/tallies.h"
#include "bot/strategies/rps/strategies.h"

// Advice that has been losing is not followed, as nobody can gain on random throws. The further
// behind it is in the match, the better the advice must have been.
static const float form_forgetting = 0.02F, worst_form = -6, form_per_point_behind = 0.2F;
// Dice decide between replies that are nearly as good.
static const float jitter = 0.01F;

typedef struct {
    History history;
    Tallies *tallies;
    Repeats repeats;
    Likeness likeness;
    Rival rival;
    Clues clues;
    Ensemble ensemble;
    Move advice; // for the round in play, whether or not it was thrown
    float form;  // the advice's wins minus losses of late
    int lead;
} Champion;

static void *start(const Question *first G_GNUC_UNUSED, int parameter G_GNUC_UNUSED) {
    Champion *champion = g_new0(Champion, 1);
    champion->tallies = tallies_new();
    return champion;
}

static void free_champion(void *memory) {
    Champion *champion = memory;
    g_free(champion->tallies);
    g_free(champion);
}

static void learn(Champion *champion, RpsRound round) {
    champion->form =
        champion->form * (1 - form_forgetting) + (float)rps_payoff(champion->advice, round.theirs);
    champion->lead += rps_payoff(round.mine, round.theirs);
    ensemble_learn(&champion->ensemble, &champion->clues, round.theirs);
    history_add(&champion->history, round);
    tallies_learn(champion->tallies, &champion->history);
    repeats_learn(&champion->repeats, &champion->history);
    likeness_learn(&champion->likeness, &champion->history);
    rival_learn(&champion->rival, &champion->history);
}

static void gather_clues(Champion *champion) {
    const History *history = &champion->history;
    Clues *clues = &champion->clues;
    clues->count = 0;
    history_add_clues(history, clues);
    tallies_add_clues(champion->tallies, history, clues);
    repeats_add_clues(&champion->repeats, history, clues);
    likeness_add_clues(&champion->likeness, history, clues);
    rival_add_clues(&champion->rival, history, &champion->repeats, clues);
}

// When a counter has two of our throws level, the safe reply levels all three, and then it throws
// at random. Putting one of the two ahead gains nothing now, but wins the next two visits.
static Arrow look_ahead(const Champion *champion, Arrow forecast) {
    const Clues *clues = &champion->clues;
    for (int clue = 0; clue < clues->count; clue++)
        if (clues->kinds[clue] == CLUE_COUNTER &&
            judge_is_sure_of(&champion->ensemble.judges[0], clue)) {
            Arrow throws = {CLUE_IN(clues->x, clue), CLUE_IN(clues->y, clue)};
            bool torn = arrow_dot(throws, throws) < 0.5F;
            return torn ? arrow_add(forecast, arrow_payoffs(throws), 1) : forecast;
        }
    return forecast;
}

static Move advise(Champion *champion, Random *dice) {
    Arrow forecast = look_ahead(champion, ensemble_forecast(&champion->ensemble, &champion->clues));
    Move best = 0;
    float best_payoff = -G_MAXFLOAT;
    for (Move move = 0; move < RPS_THROWS; move++) {
        float payoff =
            arrow_dot(arrow_payoffs(forecast), arrow_of(move)) + jitter * (float)random_unit(dice);
        if (payoff > best_payoff) {
            best_payoff = payoff;
            best = move;
        }
    }
    return best;
}

static const char *choose(void *memory, const Question *question, Random *dice) {
    Champion *champion = memory;
    bool first = champion->clues.count == 0;
    RpsRound last;
    if (!first && rps_last_round(question, &last))
        learn(champion, last);
    gather_clues(champion);
    if (first)
        ensemble_start(&champion->ensemble, &champion->clues);
    champion->advice = advise(champion, dice);
    float form_needed = worst_form + form_per_point_behind * (float)MAX(-champion->lead, 0);
    bool at_random = first || champion->form < form_needed;
    return rps_throw_text(at_random ? random_below(dice, RPS_THROWS) : champion->advice);
}

const Strategy rps_champion = {
    .name = "champion",
    .help = "weighs hundreds of clues to the opponent's next throw",
    .start = start,
    .free = free_champion,
    .choose = choose,
};
