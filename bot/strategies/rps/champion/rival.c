#include "bot/strategies/rps/champion/rival.h"

// How far back a guess looks, and how far back its wins count.
static const int spans[RIVAL_SPANS] = {HISTORY_ROUNDS, 100, 10, 5};
static const int windows[RIVAL_WINDOWS] = {G_MAXINT, 100, 50, 20, 10, 5, 2, 1};
static const float record_kept = 0.997F;

// Rivals of three sizes. Each keeps the guesses of the one before, and more.
enum {
    SIMPLE,
    REMEMBERING,
    LAYERED,
    SIZES,
};

void rival_learn(Rival *rival, const History *history) {
    Move mine = history->symbols[ME][0];
    Move winner = rps_what_beats(mine), loser = rps_what_beats(winner);
    const int32_t *before = rival->leads[(history->played - 1) % RIVAL_ROUNDS];
    for (int index = 0; index < RIVAL_GUESSES; index++)
        rival->leads[history->played % RIVAL_ROUNDS][index] =
            before[index] + (rival->guesses[index] == winner) - (rival->guesses[index] == loser);
    for (int span = 0; span < RIVAL_SPANS; span++)
        for (Side side = 0; side < SIDES; side++) {
            rival->counts[span][side][history->symbols[side][0]]++;
            if (history->played > spans[span])
                rival->counts[span][side][history->symbols[side][spans[span]]]--;
        }
    for (int window = 0; window < RIVAL_WINDOWS; window++) {
        Arrow seen = arrow_turn(arrow_mirror(rival->choices[window]), mine);
        rival->records[window] = arrow_add(seen, rival->records[window], record_kept);
    }
}

static Move commonest(const int counts[RPS_THROWS]) {
    Move best = counts[RPS_PAPER] > counts[RPS_ROCK] ? RPS_PAPER : RPS_ROCK;
    return counts[RPS_SCISSORS] > counts[best] ? RPS_SCISSORS : best;
}

static void add_guess(Rival *rival, int *count, Move move) {
    g_assert(*count + RPS_THROWS <= RIVAL_GUESSES);
    for (int turn = 0; turn < RPS_THROWS; turn++)
        rival->guesses[(*count)++] = (move + turn) % RPS_THROWS;
}

static void make_guesses(Rival *rival, const History *history, const Repeats *repeats,
                         int counts[SIZES]) {
    int count = 0;
    add_guess(rival, &count, RPS_ROCK);
    for (Side side = 0; side < SIDES; side++)
        add_guess(rival, &count, history->symbols[side][0]);
    for (int span = 0; span < RIVAL_SPANS; span++) {
        for (Side side = 0; side < SIDES; side++)
            add_guess(rival, &count, commonest(rival->counts[span][side]));
        if (span == 0)
            counts[SIMPLE] = count;
        for (Stream stream = 0; stream <= BOTH_THROWS; stream++) {
            int back = repeats_find(repeats, stream, spans[span] - 1);
            for (Side side = 0; side < SIDES; side++)
                add_guess(rival, &count, history->symbols[side][back]);
        }
        counts[span == 0 ? REMEMBERING : LAYERED] = count;
    }
}

// The guesses that tie for the most wins within the window share a rival's choice.
static void add_choices(Rival *rival, int played, int window, const int counts[SIZES],
                        Clues *clues) {
    static const int32_t at_start[RIVAL_GUESSES];
    const int32_t *now = rival->leads[played % RIVAL_ROUNDS];
    const int32_t *then = played > windows[window]
                              ? rival->leads[(played - windows[window]) % RIVAL_ROUNDS]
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
                votes[rival->guesses[index]]++;
        }
        rival->choices[window] =
            arrow_scale(arrow_of_mix(votes), 1 / (votes[0] + votes[1] + votes[2]));
        if (size == LAYERED || windows[window] > 2)
            clues_add(clues, CLUE_RIVAL, rival->choices[window]);
    }
}

// The top layer follows the window, in any rotation, whose choices have done best.
static Arrow choice_among_windows(const Rival *rival) {
    float best = -G_MAXFLOAT;
    Arrow choice = {0};
    for (int window = 0; window < RIVAL_WINDOWS; window++)
        for (int turn = 0; turn < RPS_THROWS; turn++) {
            float lead = arrow_dot(arrow_payoffs(rival->records[window]), arrow_of(turn));
            if (lead > best) {
                best = lead;
                choice = arrow_turn(rival->choices[window], turn);
            }
        }
    return choice;
}

void rival_add_clues(Rival *rival, const History *history, const Repeats *repeats, Clues *clues) {
    int counts[SIZES];
    make_guesses(rival, history, repeats, counts);
    for (int window = 0; window < RIVAL_WINDOWS; window++)
        add_choices(rival, history->played, window, counts, clues);
    clues_add(clues, CLUE_RIVAL, choice_among_windows(rival));
    for (int span = 1; span < RIVAL_SPANS; span++)
        for (Side side = 0; side < SIDES; side++)
            clues_add(clues, CLUE_RIVAL, arrow_of(1 + commonest(rival->counts[span][side])));
}
