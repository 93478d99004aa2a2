#include "bot/strategies/rps/prediction/history.h"

#include <string.h>

enum {
    LONGEST_ECHO = 6
};

static int difference(int from, int to) {
    return (to - from + RPS_THROWS) % RPS_THROWS;
}

void history_add(History *history, Move mine, Move theirs) {
    int their_step = difference(history->symbols[THEIR_THROWS][0], theirs);
    int outcome = difference(theirs, mine);
    const int symbols[STREAMS] = {
        [THEIR_THROWS] = theirs,
        [MY_THROWS] = mine,
        [BOTH_THROWS] = theirs * RPS_THROWS + mine,
        [THEIR_STEPS] = their_step,
        [MY_STEPS] = difference(history->symbols[MY_THROWS][0], mine),
        [BOTH_STEPS] = their_step * RPS_THROWS + outcome,
        [OUTCOMES] = outcome,
        [THEIR_DIRECTIONS] = history->going_down ? difference(their_step, 0) : their_step,
    };
    for (Stream stream = 0; stream < STREAMS; stream++) {
        memmove(history->symbols[stream] + 1, history->symbols[stream], HISTORY_ROUNDS);
        history->symbols[stream][0] = (uint8_t)symbols[stream];
    }
    if (their_step != 0)
        history->going_down = their_step != 1;
    history->played++;
}

void history_add_predictors(const History *history, Predictors *predictors) {
    const uint8_t *theirs = history->symbols[THEIR_THROWS], *mine = history->symbols[MY_THROWS];
    for (int their_factor = 0; their_factor < RPS_THROWS; their_factor++)
        for (int my_factor = 0; my_factor < RPS_THROWS; my_factor++)
            predictors_add(predictors, PREDICTOR_REFLEX,
                           belief_of(their_factor * theirs[0] + my_factor * mine[0]));
    for (Side side = 0; side < SIDES; side++) {
        for (int back = 1; back < LONGEST_ECHO; back++)
            predictors_add(predictors, PREDICTOR_REFLEX, belief_of(history->symbols[side][back]));
        Belief same_step = belief_of(history_moves(history, THEIR_STEPS, side)[0]);
        predictors_add(predictors, PREDICTOR_REFLEX,
                       history_as_throw(history, THEIR_STEPS, side, same_step));
    }
}
