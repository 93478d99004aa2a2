// Counts what followed each run of N throws. A run is known by a rolling 64-bit hash,
// so a move costs the same whatever N and the match's length.
#include "bot/strategies/rps/round.h"
#include "bot/strategies/rps/strategies.h"

enum {
    MAX_RUN = 1000
};

static const uint64_t hash_base = 0x9e3779b97f4a7c15;

typedef struct {
    uint64_t run; // first, as the entry is its own key
    int followers[RPS_THROWS];
} RunCounts;

typedef struct {
    size_t length, seen;
    uint8_t recent[MAX_RUN]; // a ring of `length` throws
    uint64_t run;
    uint64_t oldest_weight; // hash_base to the power of `length`
    GHashTable *counts_by_run;
    RunCounts *current; // NULL until `length` throws are seen
} Historian;

static void *start(const Question *first G_GNUC_UNUSED, int length) {
    Historian *historian = g_new0(Historian, 1);
    historian->length = (size_t)length;
    historian->oldest_weight = 1;
    for (int power = 0; power < length; power++)
        historian->oldest_weight *= hash_base;
    historian->counts_by_run = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    return historian;
}

static void free_historian(void *memory) {
    Historian *historian = memory;
    g_hash_table_destroy(historian->counts_by_run);
    g_free(historian);
}

static void observe(Historian *historian, Move theirs) {
    if (historian->current)
        historian->current->followers[theirs]++;
    uint8_t *oldest = &historian->recent[historian->seen++ % historian->length];
    historian->run =
        historian->run * hash_base + (uint64_t)theirs - *oldest * historian->oldest_weight;
    *oldest = (uint8_t)theirs;
    if (historian->seen < historian->length)
        return;
    historian->current = g_hash_table_lookup(historian->counts_by_run, &historian->run);
    if (!historian->current) {
        historian->current = g_memdup2(&(RunCounts){.run = historian->run}, sizeof(RunCounts));
        g_hash_table_add(historian->counts_by_run, historian->current);
    }
}

static const char *choose(void *memory, const Question *question, Random *dice) {
    Historian *historian = memory;
    RpsRound last;
    if (rps_last_round(question, &last))
        observe(historian, last.theirs);
    if (!historian->current)
        return rps_throw_text(random_below(dice, RPS_THROWS));
    return rps_throw_text(rps_beat_commonest(historian->current->followers, dice));
}

const Strategy rps_historian = {
    .name = "historian",
    .help = "beats what most often followed the opponent's last N moves",
    .min_parameter = 1,
    .max_parameter = MAX_RUN,
    .default_parameter = 2,
    .start = start,
    .free = free_historian,
    .choose = choose,
};
