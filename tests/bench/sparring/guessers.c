// Partners that keep many guesses and follow whichever has lately done best. The layered ones use
// the ideas of Dan Egnor's Iocaine Powder and Andrzej Nagorko's Greenberg.
#include <math.h>

#include "tests/bench/sparring/sparring.h"

typedef struct {
    Move moves[MAX_GUESSES];
    int count;
} Guesses;

static void add_rotations(Guesses *guesses, Move move) {
    for (int shift = 0; shift < RPS_THROWS; shift++)
        guesses->moves[guesses->count++] = (move + shift) % RPS_THROWS;
}

// Each is aimed at both players, as the opponent may be using it too.
static void add_repeats(Bout *bout, Guesses *guesses, int window, int longest) {
    for (Stream stream = 0; stream < STREAMS; stream++) {
        int round = bout_longest_repeat(bout, stream, window, longest);
        for (Stream target = OTHER; target <= OWN; target++)
            add_rotations(guesses, round < 0 ? bout_any(bout) : bout->history[target][round]);
    }
}

static void add_counts(Bout *bout, Guesses *guesses, Stream stream, int order, int window) {
    for (Stream target = OTHER; target <= OWN; target++) {
        double tally[RPS_THROWS];
        bout_tally(bout, stream, order, target, window, 0, tally);
        add_rotations(guesses, bout_reply(bout, tally, bout->partner->reply));
    }
}

// Scores the guesses of the round just played, and puts the new ones in their place.
static void renew(Bout *bout, const Guesses *guesses) {
    int now = bout->played;
    for (int index = 0; index < guesses->count; index++) {
        if (now > 0) {
            int payoff = rps_payoff(bout->guesses[index], bout_past(bout, OTHER, 1));
            bout->totals[now][index] = (int16_t)(bout->totals[now - 1][index] + payoff);
            bout->weights[index] = bout->weights[index] * (1 - bout->partner->fade) + payoff;
        }
        bout->guesses[index] = guesses->moves[index];
    }
}

static Move best_within(const Bout *bout, int count, int window) {
    const int16_t *now = bout->totals[bout->played];
    const int16_t *then = bout->totals[MAX(bout->played - window, 0)];
    int best = 0;
    for (int index = 1; index < count; index++)
        if (now[index] - then[index] > now[best] - then[best])
            best = index;
    return bout->guesses[best];
}

static int highest(const double *scores, int count) {
    int best = 0;
    for (int index = 1; index < count; index++)
        if (scores[index] > scores[best])
            best = index;
    return best;
}

// A judge for each window names its best guess; the judge with the best record decides.
static Move ask_judges(Bout *bout, int guesses, const int *windows, int judges) {
    for (int judge = 0; judge < judges; judge++) {
        double *score = &bout->verdict_scores[judge];
        if (bout->played > 0)
            *score = *score * (1 - bout->partner->rate) +
                     rps_payoff(bout->verdicts[judge], bout_past(bout, OTHER, 1));
        bout->verdicts[judge] = best_within(bout, guesses, windows[judge]);
    }
    return bout->verdicts[highest(bout->verdict_scores, judges)];
}

Move style_portfolio(Bout *bout) {
    Guesses guesses = {{bout_any(bout)}, 1};
    add_rotations(&guesses, RPS_ROCK);
    add_rotations(&guesses, bout_past(bout, OTHER, 1));
    add_rotations(&guesses, bout_past(bout, OWN, 1));
    for (int order = 0; order < bout->partner->order; order++)
        add_counts(bout, &guesses, bout->partner->stream, order, 0);
    renew(bout, &guesses);
    return best_within(bout, guesses.count, bout->partner->window);
}

Move style_second_guesser(Bout *bout) {
    static const int windows[] = {1000, 100, 10, 5, 2, 1};
    Guesses guesses = {{bout_any(bout)}, 1};
    for (int index = 0; index < bout->partner->order; index++) {
        add_repeats(bout, &guesses, windows[index], UINT8_MAX);
        add_counts(bout, &guesses, OTHER, 0, windows[index]);
    }
    renew(bout, &guesses);
    return ask_judges(bout, guesses.count, windows, G_N_ELEMENTS(windows));
}

Move style_deep_guesser(Bout *bout) {
    static const int windows[] = {1000, 200, 100, 50, 40, 30, 25, 20, 15, 12, 10, 8, 6, 4, 3, 2};
    Guesses guesses = {{bout_any(bout)}, 1};
    add_repeats(bout, &guesses, 0, UINT8_MAX);
    add_repeats(bout, &guesses, 50, UINT8_MAX);
    for (int order = 1; order <= bout->partner->order; order++) {
        add_repeats(bout, &guesses, 0, order);
        for (Stream stream = 0; stream < STREAMS; stream++)
            add_counts(bout, &guesses, stream, order, bout->partner->window);
    }
    add_counts(bout, &guesses, OTHER, 0, 0);
    add_counts(bout, &guesses, OTHER, 0, 10);
    renew(bout, &guesses);
    return ask_judges(bout, guesses.count, windows, G_N_ELEMENTS(windows));
}

static int renew_repeats_and_counts(Bout *bout) {
    Guesses guesses = {0};
    add_repeats(bout, &guesses, 0, 20);
    for (int order = 0; order < bout->partner->order; order++)
        add_counts(bout, &guesses, bout->partner->stream, order, bout->partner->window);
    renew(bout, &guesses);
    return guesses.count;
}

Move style_fickle(Bout *bout) {
    int count = renew_repeats_and_counts(bout);
    return bout->guesses[highest(bout->weights, count)];
}

Move style_hedge(Bout *bout) {
    int count = renew_repeats_and_counts(bout);
    double votes[RPS_THROWS] = {0};
    for (int index = 0; index < count; index++)
        votes[(bout->guesses[index] + 2) % RPS_THROWS] +=
            exp(bout->partner->rate * bout->weights[index]);
    return bout_reply(bout, votes, bout->partner->reply);
}
