// The review of reverse: each flip that is proved to bring the list no nearer to order.
#include "bot/strategies/reverse/beam_search.h"
#include "bot/strategies/review/reviewer.h"
#include "common/games/reverse/rules.h"
#include "reverse.pb-c.h"

enum {
    REVIEW_BUDGET = 12000000, // lists looked at, in a whole review
    BEAM_WIDTH = 100,
    MAX_BEAM_SEARCHES = 40,
};

// A list on the seat's way, and what is known of the fewest flips that sort it.
typedef struct {
    ReverseList list;
    int at_least;
    ReversePlan plan; // the shortest found; REVERSE_MAX_PLAN long if none was
    Move played;
    uint32_t step;
} Stage;

static GArray *read_stages(Review *review) {
    GArray *stages = g_array_new(false, true, sizeof(Stage));
    g_autoptr(Scratch) scratch = scratch_new();
    const Parlor__ReverseView *view = review_view(review, scratch);
    Stage stage = {0};
    reverse_list_from_numbers(&stage.list, view->list, view->n_list, NULL);
    while (replay_step(review->replay, NULL)) {
        view = review_view(review, scratch);
        if (view->racers[review->seat]->moves == (int)stages->len)
            continue;
        stage.played = view->last;
        stage.step = play_step(replay_play(review->replay)) - 1;
        g_array_append_val(stages, stage);
        reverse_list_flip(&stage.list, stage.played);
    }
    return g_array_append_val(stages, stage);
}

static void solve_stages(Stage *stages, int count) {
    int64_t budget = MIN(REVIEW_BUDGET / count, REVERSE_PATIENT_BUDGET);
    int beam_searches = 0;
    for (Stage *stage = stages; stage < stages + count; stage++) {
        bool is_solved = reverse_solve(&stage->list, budget, &stage->plan);
        if (!is_solved && beam_searches++ < MAX_BEAM_SEARCHES)
            stage->plan = reverse_beam_search(&stage->list, BEAM_WIDTH);
        stage->at_least = is_solved ? stage->plan.length : reverse_list_gaps(&stage->list);
    }
}

static bool is_known(const Stage *stage) {
    return stage->at_least == stage->plan.length;
}

// Returns whether the flip is proved to be wasted.
static bool tell_waste(Review *review, const Stage *before, uint32_t turn) {
    const Stage *after = before + 1;
    int waste = 1 + after->at_least - before->plan.length;
    if (waste <= 0)
        return false;
    const char *better = reverse_game.move_text(before->plan.moves[0]);
    g_autoptr(GString) list = g_string_new("");
    reverse_list_append(&before->list, ' ', list);
    review_add_moment(review,
                      &(Moment){.kind = "wasted",
                                .turn = turn,
                                .step = before->step,
                                .played = reverse_game.move_text(before->played),
                                .better = {better},
                                .cost = waste},
                      "On move %u you flipped %d of [%s], which wasted %s%d move%s; flipping %s "
                      "begins a way to sort it in %d.",
                      turn, before->played, list->str,
                      is_known(before) && is_known(after) ? "" : "at least ", waste,
                      review_plural(waste), better, before->plan.length);
    return true;
}

static void tell_fewest(Review *review, const Stage *first, int moves) {
    bool is_sorted = reverse_list_gaps(&first[moves].list) == 0;
    int at_most = is_sorted ? MIN(first->plan.length, moves) : first->plan.length;
    g_autofree char *own =
        g_strdup_printf(is_sorted ? "You sorted the list in %d move%s"
                                  : "The list was still unsorted after your %d move%s",
                        moves, review_plural(moves));
    if (first->at_least < at_most)
        review_add_summary(review, "%s. The fewest is not known: it is from %d to %d.", own,
                           first->at_least, at_most);
    else if (is_sorted && moves == at_most)
        review_add_summary(review, "%s, which is the fewest possible.", own);
    else
        review_add_summary(review, "%s. The fewest possible is %d.", own, at_most);
}

void reverse_review(Review *review) {
    g_autoptr(GArray) list = read_stages(review);
    Stage *stages = (Stage *)list->data;
    int moves = (int)list->len - 1, undecided = 0;
    solve_stages(stages, moves + 1);
    for (int move = 0; move < moves; move++)
        if (!tell_waste(review, &stages[move], (uint32_t)move + 1))
            undecided += stages[move + 1].plan.length >= stages[move].at_least;
    tell_fewest(review, stages, moves);
    if (undecided)
        review_add_summary(
            review, "%d of your moves cannot be judged, as the fewest from there is not known.",
            undecided);
}
