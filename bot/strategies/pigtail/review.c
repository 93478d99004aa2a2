// The review of pigtail: the chance to win at each step, and what luck and choices did to it.
#include <math.h>

#include "bot/strategies/pigtail/appraisal.h"
#include "bot/strategies/review/reviewer.h"
#include "pigtail.pb-c.h"

enum {
    FULL_EFFORT_STEPS = 2000, // a longer game shares the effort of so many
    // The search knows nothing of the tie by too many moves, so it is not trusted this near to it.
    MOVES_BEFORE_TIE = 40,
};

// Sums of changes to the reviewed seat's chance.
typedef struct {
    double own_draws, their_draws, own_losses, their_losses;
    bool takes_by_choice; // somebody did, or the review advises it
} Tally;

static double rounded(double chance) {
    return round(chance * 1000) / 1000;
}

static int choice_of(Move move) {
    return move == PIGTAIL_DRAW ? CHOICE_DRAW : move / PIGTAIL_RANKS;
}

static const char *choice_text(const Parlor__PigtailView *view, int choice) {
    for (size_t i = 0; choice != CHOICE_DRAW && i < view->n_my_cards; i++)
        if (view->my_cards[i][0] == PIGTAIL_SUIT_LETTERS[choice])
            return view->my_cards[i];
    return "draw";
}

static void tell_mistake(Review *review, const Parlor__PigtailView *view, const Position *position,
                         const Appraisal *appraisal, Move move) {
    static const char *const suits[] = {"a spade", "a heart", "a club", "a diamond"};
    const Play *play = replay_play(review->replay);
    int choice = choice_of(move), best = appraisal->best;
    bool has_pile = position->top != NO_SUIT;
    g_autofree char *played =
        choice == CHOICE_DRAW
            ? g_strdup("drew")
            : g_strdup_printf("played %s%s", suits[choice],
                              has_pile && choice == (int)position->top ? " and took the pile" : "");
    g_autofree char *better =
        best == CHOICE_DRAW
            ? g_strdup("drawing")
            : g_strdup_printf("playing %s%s", suits[best],
                              has_pile && best == (int)position->top ? " to take the pile" : "");
    Moment moment = {.kind = "mistake",
                     .turn = play_turn(play, review->seat),
                     .step = play_step(play),
                     .played = pigtail_game.move_text(move),
                     .better = {choice_text(view, best)},
                     .cost = rounded(appraisal_loss(appraisal, choice))};
    review_add_moment(
        review, &moment,
        "On turn %u you %s, which left you a %.0f%% chance; %s would have given %.0f%%.",
        moment.turn, played, 100.0 * appraisal->chances[choice], better,
        100.0 * appraisal->chances[best]);
}

static void tell_tally(Review *review, const Tally *tally, double first, double last) {
    review_add_summary(review,
                       "Your chance to win went from %.0f%% to %.0f%%. These are the champion's "
                       "estimates for best play, and a tie counts as half a win.",
                       100 * first, 100 * last);
    review_add_summary(review,
                       "Luck, in percentage points: your draws gave you %+ld, and your opponent's "
                       "draws %+ld.",
                       lround(100 * tally->own_draws), lround(100 * tally->their_draws));
    review_add_summary(review,
                       "Skill, in percentage points: your choices lost %ld in all, and your "
                       "opponent's choices gave you %ld.",
                       lround(100 * tally->own_losses), lround(100 * tally->their_losses));
    if (tally->takes_by_choice)
        review_add_summary(
            review, "Taking the pile can be right: only the final count matters, and cards in "
                    "hand let you wait while your opponent must risk a draw.");
}

// Returns the reviewed seat's chance before the coming move, and steps past it.
static double judge_move(Review *review, int mover, int effort, Tally *tally) {
    g_autoptr(Scratch) scratch = scratch_new();
    const Play *play = replay_play(review->replay);
    Question question = {.view = play_view(play, mover, scratch)};
    const Parlor__PigtailView *view = (const Parlor__PigtailView *)question.view;
    Position position = position_from_question(&question);
    Appraisal appraisal = appraisal_make(&position, effort);
    int moves_to_tie = PIGTAIL_MOVES_TO_TIE - view->moves_since_draw;
    if (moves_to_tie == 1)
        appraisal_let_cards_tie(&appraisal);

    Move move = review_coming_move(review, mover);
    bool is_own = mover == review->seat;
    int choice = choice_of(move);
    if (move != MOVE_NOT_YET && (moves_to_tie == 1 || moves_to_tie > MOVES_BEFORE_TIE)) {
        float loss = appraisal_loss(&appraisal, choice);
        bool is_mistake = is_own && loss >= MISTAKE_LOSS;
        *(is_own ? &tally->own_losses : &tally->their_losses) += loss;
        if (is_mistake)
            tell_mistake(review, view, &position, &appraisal, move);
        tally->takes_by_choice |=
            position.top != NO_SUIT &&
            (choice == (int)position.top || (is_mistake && appraisal.best == (int)position.top));
    }
    if (replay_step(review->replay, NULL) && move == PIGTAIL_DRAW) {
        view = review_view(review, scratch);
        for (int suit = 0; suit < PIGTAIL_SUITS; suit++) {
            double luck = appraisal.after_draw[suit] - appraisal.chances[CHOICE_DRAW];
            if (view->deck[suit] < position.deck[suit])
                *(is_own ? &tally->own_draws : &tally->their_draws) += is_own ? luck : -luck;
        }
    }
    return is_own ? appraisal.chances[appraisal.best] : 1 - appraisal.chances[appraisal.best];
}

void pigtail_review(Review *review) {
    // A step is a move and the end of its turn.
    int steps = (int)(review->record->events.len / EVENT_BYTES / 2);
    int effort = APPRAISAL_EFFORT * FULL_EFFORT_STEPS / MAX(steps, FULL_EFFORT_STEPS);
    const Play *play = replay_play(review->replay);
    Tally tally = {0};
    json_t *curve = json_array();
    while (!play_is_over(play)) {
        int mover = play_waiting(play) == SEAT_BIT(0) ? 0 : 1;
        json_array_append_new(curve, json_real(rounded(judge_move(review, mover, effort, &tally))));
    }
    double score = review->record->outcomes[review->seat]->score;
    json_array_append_new(curve, json_real(score));
    json_object_set_new(review->json, "curve", curve);
    tell_tally(review, &tally, json_real_value(json_array_get(curve, 0)), score);
    if (*review->record->outcomes[1 - review->seat]->fault)
        review_add_summary(review, "Your opponent did not finish the game.");
}
