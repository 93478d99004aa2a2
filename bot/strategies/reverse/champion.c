// Follows a shortest plan. Where one cannot be proved in time, it follows the best that a beam
// search finds, and tries again on each move, as the list left grows easier.
#include <string.h>

#include "bot/strategies/reverse/beam_search.h"
#include "bot/strategies/reverse/strategies.h"
#include "common/games/reverse/rules.h"

// Work is counted, not timed. These rates fill about two thirds of the clock on a 2 GHz core.
enum {
    LONGEST_THOUGHT_MS = 1000, // also where there is no clock
    FIRST_TRY_LISTS_PER_MS = 1000,
    PROOF_LISTS_PER_MS = 6000,
    RETRY_LISTS_PER_MS = 2000,
    BEAM_NUMBERS_PER_MS = 300, // the beam's width times the list's size
    NARROWEST_BEAM = 50,
};

typedef struct {
    ReverseList expected; // the list that the plan sorts
    ReversePlan plan;
    bool shortest;
} Champion;

static void *start(const Question *first G_GNUC_UNUSED, int parameter G_GNUC_UNUSED) {
    return g_new0(Champion, 1);
}

static void make_plan(Champion *champion, const ReverseList *list, int time_ms) {
    champion->expected = *list;
    champion->shortest = reverse_solve(list, time_ms * FIRST_TRY_LISTS_PER_MS, &champion->plan);
    if (champion->shortest)
        return;
    int width = CLAMP(time_ms * BEAM_NUMBERS_PER_MS / list->size, NARROWEST_BEAM, REVERSE_MAX_BEAM);
    champion->plan = reverse_beam_search(list, width);
    champion->shortest = reverse_shorten(list, time_ms * PROOF_LISTS_PER_MS, &champion->plan);
}

static const char *choose(void *memory, const Question *question, Random *dice G_GNUC_UNUSED) {
    Champion *champion = memory;
    ReversePlan *plan = &champion->plan;
    ReverseList list = reverse_own_list(question);
    int time_ms =
        question->time_ms > 0 ? MIN(question->time_ms, LONGEST_THOUGHT_MS) : LONGEST_THOUGHT_MS;
    if (plan->length == 0 ||
        memcmp(list.numbers, champion->expected.numbers, sizeof list.numbers) != 0)
        make_plan(champion, &list, time_ms);
    else if (!champion->shortest)
        champion->shortest = reverse_shorten(&list, time_ms * RETRY_LISTS_PER_MS, plan);
    if (plan->length == 0)
        return reverse_game.move_text(1); // the list is in order

    Move move = plan->moves[0];
    memmove(plan->moves, plan->moves + 1, (size_t)--plan->length);
    reverse_list_flip(&champion->expected, move);
    return reverse_game.move_text(move);
}

const Strategy reverse_champion = {
    .name = "champion",
    .help = "searches for the fewest moves",
    .start = start,
    .free = g_free,
    .choose = choose,
};
