// Iterative deepening on the gap count. A move that closes a gap costs nothing beyond that count,
// one that keeps it wastes one move, and one that opens a gap wastes two.
#include "common/games/reverse/solver.h"

typedef struct {
    ReverseList list;
    ReversePlan plan;
    int64_t budget;
} Search;

static bool sort(Search *search, int gaps, int spare);

static bool sort_after(Search *search, int move, int gaps, int spare) {
    ReversePlan *plan = &search->plan;
    bool undoes_last = plan->length > 0 && plan->moves[plan->length - 1] == move;
    if (undoes_last || --search->budget < 0)
        return false;
    reverse_list_flip(&search->list, move);
    plan->moves[plan->length++] = (uint8_t)move;
    if (sort(search, gaps, spare))
        return true;
    plan->length--;
    reverse_list_flip(&search->list, move);
    return false;
}

// Whether the list can be sorted with at most `spare` moves more than it has gaps.
static bool sort(Search *search, int gaps, int spare) {
    if (gaps == 0)
        return true;
    const ReverseList *list = &search->list;
    int front = list->numbers[0];
    int joining[] = {reverse_list_find(list, front + 1),
                     front > 1 ? reverse_list_find(list, front - 1) : 1};
    for (int side = 0; side < 2; side++)
        if (joining[side] > 1 && reverse_list_gap_at(list, joining[side]) &&
            sort_after(search, joining[side], gaps - 1, spare))
            return true;
    for (int move = 2; spare > 0 && move <= list->size; move++) {
        bool joins = move == joining[0] || move == joining[1];
        int waste = 2 - joins - reverse_list_gap_at(list, move);
        if (waste > 0 && waste <= spare &&
            sort_after(search, move, gaps + waste - 1, spare - waste))
            return true;
    }
    return false;
}

bool reverse_shorten(const ReverseList *list, int64_t budget, ReversePlan *plan) {
    Search search = {.list = *list, .budget = budget};
    int gaps = reverse_list_gaps(list);
    for (int spare = 0; gaps + spare < plan->length && search.budget >= 0; spare++)
        if (sort(&search, gaps, spare))
            *plan = search.plan;
    return search.budget >= 0;
}

bool reverse_solve(const ReverseList *list, int64_t budget, ReversePlan *plan) {
    plan->length = REVERSE_MAX_PLAN;
    return reverse_shorten(list, budget, plan);
}
