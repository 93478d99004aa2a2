#include "bot/strategies/rps/prediction/second_guesser.h"

// How far back a guess looks, and how far back its wins count.
static const int spans[GUESSER_SPANS] = {HISTORY_ROUNDS, 100, 10, 5};
static const int windows[GUESSER_WINDOWS] = {G_MAXINT, 100, 50, 20, 10, 5, 2, 1};
static const float record_kept = 0.997F;

// Second-guessers of three sizes. Each keeps the guesses of the one before, and more.
enum {
    SIMPLE,
    REMEMBERING,
    LAYERED,
    SIZES,
};

void second_guesser_learn(SecondGuesser *guesser, const History *history) {
    Move mine = history->symbols[ME][0];
    Move winner = rps_what_beats(mine), loser = rps_what_beats(winner);
    const int32_t *before = guesser->leads[(history->played - 1) % GUESSER_ROUNDS];
    for (int index = 0; index < GUESSER_GUESSES; index++)
        guesser->leads[history->played % GUESSER_ROUNDS][index] =
            before[index] + (guesser->guesses[index] == winner) -
            (guesser->guesses[index] == loser);
    for (int span = 0; span < GUESSER_SPANS; span++)
        for (Side side = 0; side < SIDES; side++) {
            guesser->counts[span][side][history->symbols[side][0]]++;
            if (history->played > spans[span])
                guesser->counts[span][side][history->symbols[side][spans[span]]]--;
        }
    for (int window = 0; window < GUESSER_WINDOWS; window++) {
        Belief seen = belief_turn(belief_mirror(guesser->choices[window]), mine);
        guesser->records[window] = belief_add(seen, guesser->records[window], record_kept);
    }
}

static Move commonest(const int counts[RPS_THROWS]) {
    Move best = counts[RPS_PAPER] > counts[RPS_ROCK] ? RPS_PAPER : RPS_ROCK;
    return counts[RPS_SCISSORS] > counts[best] ? RPS_SCISSORS : best;
}

static void add_guess(SecondGuesser *guesser, int *count, Move move) {
    g_assert(*count + RPS_THROWS <= GUESSER_GUESSES);
    for (int turn = 0; turn < RPS_THROWS; turn++)
        guesser->guesses[(*count)++] = (move + turn) % RPS_THROWS;
}

static void make_guesses(SecondGuesser *guesser, const History *history, const Repeats *repeats,
                         int counts[SIZES]) {
    int count = 0;
    add_guess(guesser, &count, RPS_ROCK);
    for (Side side = 0; side < SIDES; side++)
        add_guess(guesser, &count, history->symbols[side][0]);
    for (int span = 0; span < GUESSER_SPANS; span++) {
        for (Side side = 0; side < SIDES; side++)
            add_guess(guesser, &count, commonest(guesser->counts[span][side]));
        if (span == 0)
            counts[SIMPLE] = count;
        for (Stream stream = 0; stream <= BOTH_THROWS; stream++) {
            int back = repeats_find(repeats, stream, spans[span] - 1);
            for (Side side = 0; side < SIDES; side++)
                add_guess(guesser, &count, history->symbols[side][back]);
        }
        counts[span == 0 ? REMEMBERING : LAYERED] = count;
    }
}

// The guesses that tie for the most wins within the window share a guesser's choice.
static void add_choices(SecondGuesser *guesser, int played, int window, const int counts[SIZES],
                        Predictors *predictors) {
    static const int32_t at_start[GUESSER_GUESSES];
    const int32_t *now = guesser->leads[played % GUESSER_ROUNDS];
    const int32_t *then = played > windows[window]
                              ? guesser->leads[(played - windows[window]) % GUESSER_ROUNDS]
                              : at_start;
    float votes[RPS_THROWS] = {0};
    for (int size = 0, index = 0, best = G_MININT; size < SIZES; size++) {
        for (; index < counts[size]; index++) {
            int lead = now[index] - then[index];
            if (lead > best) {
                best = lead;
                votes[0] = votes[1] = votes[2] = 0;
            }
            if (lead == best)
                votes[guesser->guesses[index]]++;
        }
        guesser->choices[window] =
            belief_scale(belief_of_mix(votes), 1 / (votes[0] + votes[1] + votes[2]));
        if (size == LAYERED || windows[window] > 2)
            predictors_add(predictors, PREDICTOR_SECOND_GUESS, guesser->choices[window]);
    }
}

// The top layer follows the window, in any rotation, whose choices have done best.
static Belief choice_among_windows(const SecondGuesser *guesser) {
    float best = -G_MAXFLOAT;
    Belief choice = {0};
    for (int window = 0; window < GUESSER_WINDOWS; window++)
        for (int turn = 0; turn < RPS_THROWS; turn++) {
            float lead = belief_dot(belief_payoffs(guesser->records[window]), belief_of(turn));
            if (lead > best) {
                best = lead;
                choice = belief_turn(guesser->choices[window], turn);
            }
        }
    return choice;
}

void second_guesser_add_predictors(SecondGuesser *guesser, const History *history,
                                   const Repeats *repeats, Predictors *predictors) {
    int counts[SIZES];
    make_guesses(guesser, history, repeats, counts);
    for (int window = 0; window < GUESSER_WINDOWS; window++)
        add_choices(guesser, history->played, window, counts, predictors);
    predictors_add(predictors, PREDICTOR_SECOND_GUESS, choice_among_windows(guesser));
    for (int span = 1; span < GUESSER_SPANS; span++)
        for (Side side = 0; side < SIDES; side++)
            predictors_add(predictors, PREDICTOR_SECOND_GUESS,
                           belief_of(1 + commonest(guesser->counts[span][side])));
}
