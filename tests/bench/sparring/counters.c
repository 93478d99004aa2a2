// Partners that predict from counts or repeats, and trust what they find.
#include <math.h>

#include "tests/bench/sparring/sparring.h"

static double tally_order(const Bout *bout, Stream stream, int order, double tally[RPS_THROWS]) {
    const Partner *partner = bout->partner;
    return bout_tally(bout, stream, order, OTHER, partner->window, partner->fade, tally);
}

Move style_markov(Bout *bout) {
    double tally[RPS_THROWS];
    tally_order(bout, bout->partner->stream, bout->partner->order, tally);
    return bout_reply(bout, tally, bout->partner->reply);
}

Move style_least_seen(Bout *bout) {
    double tally[RPS_THROWS];
    tally_order(bout, bout->partner->stream, bout->partner->order, tally);
    for (Move move = 0; move < RPS_THROWS; move++)
        tally[move] = -tally[move];
    return bout_reply(bout, tally, BEAT_LIKELIEST);
}

// Counts the steps from the stream's throw to the opponent's next.
Move style_steps(Bout *bout) {
    const uint8_t *from = bout->history[bout->partner->stream];
    double tally[RPS_THROWS] = {0}, weight = 1;
    for (int round = bout->played - 1; round > 0; round--) {
        int step = bout->history[OTHER][round] - from[round - 1] + RPS_THROWS;
        tally[(from[bout->played - 1] + step) % RPS_THROWS] += weight;
        weight *= 1 - bout->partner->fade;
    }
    return bout_reply(bout, tally, bout->partner->reply);
}

// The longest context that has been seen more than `shift` times.
Move style_back_off(Bout *bout) {
    const Partner *partner = bout->partner;
    double tally[RPS_THROWS];
    int order = partner->order;
    while (tally_order(bout, partner->stream, order, tally) <= partner->shift && order > 0)
        order--;
    return bout_reply(bout, tally, partner->reply);
}

// Every order votes, each `rate` times as loudly as the one below.
Move style_vote(Bout *bout) {
    const Partner *partner = bout->partner;
    double votes[RPS_THROWS] = {0}, tally[RPS_THROWS];
    for (int order = 0; order <= partner->order; order++)
        for (Stream stream = 0; stream <= partner->stream; stream++) {
            double total = tally_order(bout, stream, order, tally);
            for (Move move = 0; move < RPS_THROWS; move++)
                votes[move] += pow(partner->rate, order) * tally[move] / (total + 1);
        }
    return bout_reply(bout, votes, partner->reply);
}

// The context whose counts are the most lopsided.
Move style_surest(Bout *bout) {
    const Partner *partner = bout->partner;
    double surest = -1, tally[RPS_THROWS];
    Move move = 0;
    for (int order = 0; order <= partner->order; order++)
        for (Stream stream = 0; stream <= partner->stream; stream++) {
            double total = tally_order(bout, stream, order, tally);
            double most = MAX(tally[0], MAX(tally[1], tally[2]));
            double sureness = (most - total / RPS_THROWS) / pow(total + 2, partner->rate);
            if (sureness > surest) {
                surest = sureness;
                move = bout_reply(bout, tally, partner->reply);
            }
        }
    return move;
}

Move style_repeat(Bout *bout) {
    const Partner *partner = bout->partner;
    int round = bout_longest_repeat(bout, partner->stream, partner->window, partner->order);
    return round < 0 ? bout_any(bout) : rps_what_beats(bout->history[OTHER][round]);
}

// Memories fade by a power law and are recalled with noise, as in models of human memory.
Move style_activation(Bout *bout) {
    const Partner *partner = bout->partner;
    double tally[RPS_THROWS] = {0};
    for (int round = 0; round < bout->played; round++)
        if (bout->agreement[partner->stream][round] >= partner->order)
            tally[bout->history[OTHER][round]] += 1 / sqrt(bout->played - round);
    for (Move move = 0; move < RPS_THROWS; move++)
        tally[move] *= 1 + partner->rate * random_unit(&bout->dice);
    return bout_reply(bout, tally, partner->reply);
}

static double *synapses(Bout *bout, int back, Stream stream, int age) {
    int input = ((back - 1) * 2 + (int)stream) * RPS_THROWS + bout_past(bout, stream, back + age);
    return &bout->weights[input * RPS_THROWS];
}

// A layer of weights from the last `order` rounds, corrected after each round.
Move style_perceptron(Bout *bout) {
    const Partner *partner = bout->partner;
    double tally[RPS_THROWS] = {0};
    for (int back = 1; back <= partner->order; back++)
        for (Stream stream = OTHER; stream <= MIN(partner->stream, OWN); stream++) {
            double *taught = synapses(bout, back, stream, 1);
            taught[bout_past(bout, OTHER, 1)] += 1;
            taught[bout->gear] -= 1;
            for (Move move = 0; move < RPS_THROWS; move++) {
                taught[move] *= 1 - partner->fade;
                tally[move] += synapses(bout, back, stream, 0)[move];
            }
        }
    bout->gear = (bout_reply(bout, tally, BEAT_LIKELIEST) + 2) % RPS_THROWS;
    return bout_reply(bout, tally, partner->reply);
}
