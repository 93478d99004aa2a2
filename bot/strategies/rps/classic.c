// The two simplest bots: a fixed cycle, and a count of the opponent's throws.
#include "bot/strategies/rps/round.h"
#include "bot/strategies/rps/strategies.h"

static const char *choose_in_sequence(void *memory G_GNUC_UNUSED, const Question *question,
                                      Random *dice G_GNUC_UNUSED) {
    static const Move cycle[] = {RPS_ROCK, RPS_SCISSORS, RPS_PAPER};
    return rps_throw_text(cycle[(question->turn - 1) % RPS_THROWS]);
}

const Strategy rps_sequential = {
    .name = "sequential",
    .help = "rock, scissors, paper, over and over",
    .choose = choose_in_sequence,
};

static void *start_counts(const Question *first G_GNUC_UNUSED, int parameter G_GNUC_UNUSED) {
    return g_new0(int, RPS_THROWS);
}

static const char *choose_by_counts(void *memory, const Question *question, Random *dice) {
    int *counts = memory;
    RpsRound last;
    if (rps_last_round(question, &last))
        counts[last.theirs]++;
    return rps_throw_text(rps_beat_commonest(counts, dice));
}

const Strategy rps_most_common = {
    .name = "most-common",
    .help = "beats the opponent's commonest move so far",
    .start = start_counts,
    .free = g_free,
    .choose = choose_by_counts,
};
