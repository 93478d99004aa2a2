// It punishes simple habits, and has one of its own for a person to find: it likes to keep a
// winning throw.
#include "bot/strategies/rps/round.h"
#include "bot/strategies/rps/strategies.h"

static const double keep_winner_chance = 0.6;
static const double whim_chance = 0.2;

enum {
    FRESH_COUNT = 1000, // what a throw adds to a count that then fades
    FADE_DIVISOR = 5,
};

typedef struct {
    Move previous;
    int followers[RPS_THROWS][RPS_THROWS];
} Casual;

static void *start(const Question *first G_GNUC_UNUSED, int parameter G_GNUC_UNUSED) {
    Casual *casual = g_new0(Casual, 1);
    casual->previous = MOVE_REFUSED;
    return casual;
}

static void observe(Casual *casual, Move theirs) {
    if (casual->previous != MOVE_REFUSED) {
        int *followers = casual->followers[casual->previous];
        for (Move move = 0; move < RPS_THROWS; move++)
            followers[move] -= followers[move] / FADE_DIVISOR;
        followers[theirs] += FRESH_COUNT;
    }
    casual->previous = theirs;
}

static const char *choose(void *memory, const Question *question, Random *dice) {
    Casual *casual = memory;
    RpsRound last;
    if (!rps_last_round(question, &last))
        return rps_throw_text(random_below(dice, RPS_THROWS));
    observe(casual, last.theirs);
    if (rps_payoff(last.mine, last.theirs) > 0 && random_unit(dice) < keep_winner_chance)
        return rps_throw_text(last.mine);
    if (random_unit(dice) < whim_chance)
        return rps_throw_text(random_below(dice, RPS_THROWS));
    return rps_throw_text(rps_beat_commonest(casual->followers[last.theirs], dice));
}

const Strategy rps_casual = {
    .name = "casual",
    .help = "notices simple habits, and has one of its own",
    .start = start,
    .free = g_free,
    .choose = choose,
};
