#include "bot/strategies/rps/champion/history.h"

#include <string.h>

enum {
    LONGEST_ECHO = 6
};

static int difference(int from, int to) {
    return (to - from + RPS_THROWS) % RPS_THROWS;
}

void history_add(History *history, RpsRound round) {
    int their_step = difference(history->symbols[THEIR_THROWS][0], round.theirs);
    int outcome = difference(round.theirs, round.mine);
    const int symbols[STREAMS] = {
        [THEIR_THROWS] = round.theirs,
        [MY_THROWS] = round.mine,
        [BOTH_THROWS] = round.theirs * RPS_THROWS + round.mine,
        [THEIR_STEPS] = their_step,
        [MY_STEPS] = difference(history->symbols[MY_THROWS][0], round.mine),
        [BOTH_STEPS] = their_step * RPS_THROWS + outcome,
        [OUTCOMES] = outcome,
        [THEIR_BENDS] = history->going_down ? difference(their_step, 0) : their_step,
    };
    for (Stream stream = 0; stream < STREAMS; stream++) {
        memmove(history->symbols[stream] + 1, history->symbols[stream], HISTORY_ROUNDS);
        history->symbols[stream][0] = (uint8_t)symbols[stream];
    }
    if (their_step != 0)
        history->going_down = their_step != 1;
    history->played++;
}

void history_add_clues(const History *history, Clues *clues) {
    const uint8_t *theirs = history->symbols[THEIR_THROWS], *mine = history->symbols[MY_THROWS];
    for (int their_factor = 0; their_factor < RPS_THROWS; their_factor++)
        for (int my_factor = 0; my_factor < RPS_THROWS; my_factor++)
            clues_add(clues, CLUE_REFLEX, arrow_of(their_factor * theirs[0] + my_factor * mine[0]));
    for (Side side = 0; side < SIDES; side++) {
        for (int back = 1; back < LONGEST_ECHO; back++)
            clues_add(clues, CLUE_REFLEX, arrow_of(history->symbols[side][back]));
        Arrow same_step = arrow_of(history_moves(history, THEIR_STEPS, side)[0]);
        clues_add(clues, CLUE_REFLEX, history_as_throw(history, THEIR_STEPS, side, same_step));
    }
}
