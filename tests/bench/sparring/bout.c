#include "tests/bench/sparring/sparring.h"

Bout *bout_new(const Partner *partner, uint64_t seed) {
    Bout *bout = g_new0(Bout, 1);
    bout->partner = partner;
    bout->dice = random_from_number(seed);
    return bout;
}

Move bout_choose(Bout *bout) {
    const Partner *partner = bout->partner;
    Move move = partner->style(bout);
    bool bails_out = partner->bail_out > 0 && bout->lead <= -partner->bail_out;
    return bails_out || bout_chance(bout, partner->noise) ? bout_any(bout) : move;
}

void bout_observe(Bout *bout, Move own, Move other) {
    int now = bout->played++;
    bout->lead += rps_payoff(own, other);
    bout->history[OWN][now] = (uint8_t)own;
    bout->history[OTHER][now] = (uint8_t)other;
    bout->history[BOTH][now] = (uint8_t)(own * RPS_THROWS + other);
    for (Stream stream = 0; stream < STREAMS; stream++) {
        const uint8_t *history = bout->history[stream];
        uint8_t *agreement = bout->agreement[stream];
        for (int round = now; round > 0; round--)
            agreement[round] = (uint8_t)((history[round - 1] == history[now]) *
                                         MIN(agreement[round - 1] + 1, UINT8_MAX));
    }
}

Move bout_any(Bout *bout) {
    return random_below(&bout->dice, RPS_THROWS);
}

bool bout_chance(Bout *bout, double probability) {
    return random_unit(&bout->dice) < probability;
}

int bout_past(const Bout *bout, Stream stream, int back) {
    return back <= bout->played ? bout->history[stream][bout->played - back] : 0;
}

static int first_round(const Bout *bout, int window) {
    return window > 0 ? MAX(bout->played - window, 0) : 0;
}

double bout_tally(const Bout *bout, Stream stream, int order, Stream target, int window,
                  double fade, double tally[RPS_THROWS]) {
    double weight = 1;
    tally[0] = tally[1] = tally[2] = 0;
    for (int round = bout->played - 1; round >= first_round(bout, window); round--)
        if (bout->agreement[stream][round] >= order) {
            tally[bout->history[target][round]] += weight;
            weight *= 1 - fade;
        }
    return tally[0] + tally[1] + tally[2];
}

int bout_longest_repeat(const Bout *bout, Stream stream, int window, int longest) {
    int best = -1, length = 0;
    for (int round = bout->played - 1; round >= first_round(bout, window) && length < longest;
         round--)
        if (bout->agreement[stream][round] > length) {
            length = bout->agreement[stream][round];
            best = round;
        }
    return best;
}

Move bout_reply(Bout *bout, const double tally[RPS_THROWS], Reply reply) {
    if (reply == BEAT_A_SAMPLE && tally[0] + tally[1] + tally[2] > 0) {
        double point = random_unit(&bout->dice) * (tally[0] + tally[1] + tally[2]);
        return rps_what_beats((point >= tally[0]) + (point >= tally[0] + tally[1]));
    }
    Move best = 0;
    double best_value = -G_MAXDOUBLE;
    for (Move move = 0; move < RPS_THROWS; move++) {
        int ties = bout->partner->ties;
        double nudge = ties ? ties * move : random_unit(&bout->dice);
        double value = tally[(move + 2) % RPS_THROWS] + 1e-9 * nudge;
        if (reply == BEST_ON_AVERAGE)
            value -= tally[rps_what_beats(move)];
        if (value > best_value) {
            best_value = value;
            best = move;
        }
    }
    return best;
}
