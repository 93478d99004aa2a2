// The review of rps: the clearest habit that an opponent could have exploited.
#include "bot/strategies/review/reviewer.h"
#include "bot/strategies/rps/habit.h"

static GArray *read_rounds(Review *review) {
    GArray *rounds = g_array_new(false, false, sizeof(RpsRound));
    do {
        RpsRound round = {review_coming_move(review, review->seat),
                          review_coming_move(review, 1 - review->seat)};
        if (round.mine != MOVE_NOT_YET && round.theirs != MOVE_NOT_YET)
            g_array_append_val(rounds, round);
    } while (replay_step(review->replay, NULL));
    return rounds;
}

static void tell_habit(Review *review, const Habit *habit, const RpsRound *rounds, int count) {
    // The example is the last round that the habit lost, or else the last that shows it.
    int example = 0, wins = 0, losses = 0;
    for (int round = 0; round < count; round++) {
        if (habit_throw(habit, rounds, round) != rounds[round].mine)
            continue;
        int payoff = rps_payoff(rounds[round].mine, rounds[round].theirs);
        wins += payoff > 0;
        losses += payoff < 0;
        if (payoff < 0 || losses == 0)
            example = round;
    }
    Move played = rounds[example].mine, reply = rps_what_beats(played);
    g_autofree char *description = habit_describe(habit);
    review_add_moment(
        review,
        &(Moment){.kind = "habit",
                  .turn = (uint32_t)example + 1,
                  .step = (uint32_t)example,
                  .played = rps_throw_text(played),
                  .better = {rps_throw_text(rps_what_beats(reply)), rps_throw_text(reply)},
                  .cost = MAX(losses - wins, 0)},
        "%s %d times of %d, where chance would give about %.0f. In round %d, an opponent who had "
        "noticed could expect your %s and throw %s.",
        description, habit->times, habit->of, (double)habit->of / RPS_THROWS, example + 1,
        rps_throw_text(played), rps_throw_text(reply));
    review_add_summary(review,
                       "You have a habit that is unlikely to be chance. Of the %d rounds in which "
                       "you followed it, you won %d and lost %d.",
                       habit->times, wins, losses);
}

void rps_review(Review *review) {
    g_autoptr(GArray) list = read_rounds(review);
    const RpsRound *rounds = (const RpsRound *)list->data;
    Habit habit;
    if (habit_find(rounds, (int)list->len, &habit))
        tell_habit(review, &habit, rounds, (int)list->len);
    else
        review_add_summary(review, "No habit stands out from chance in your %u throw%s.", list->len,
                           review_plural(list->len));
}
