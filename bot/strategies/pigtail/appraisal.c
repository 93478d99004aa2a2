#include "bot/strategies/pigtail/appraisal.h"

#include <math.h>

#include "bot/strategies/pigtail/champion.h"
#include "bot/strategies/pigtail/search.h"

// Each card gets its own search, as one from the position itself neglects the poor choices.
static float chance_after(const Position *position, int suit, bool drawn, int effort) {
    Position next = position_after(position, suit, drawn);
    if (position_total(next.deck) == 0)
        return (1 - position_final_value(&next)) / 2;
    float values[CHOICES];
    search_value_choices(champion_network(), &next, effort, values);
    return CLAMP((1 - values[search_best_choice(values)]) / 2, 0, 1);
}

Appraisal appraisal_make(const Position *position, int effort) {
    Appraisal appraisal = {0};
    float deck = (float)position_total(position->deck);
    for (int suit = 0; suit < PIGTAIL_SUITS; suit++) {
        appraisal.chances[suit] =
            position->mine[suit] ? chance_after(position, suit, false, effort) : -INFINITY;
        if (position->deck[suit])
            appraisal.after_draw[suit] = chance_after(position, suit, true, effort);
        appraisal.chances[CHOICE_DRAW] +=
            appraisal.after_draw[suit] * (float)position->deck[suit] / deck;
    }
    appraisal.best = search_best_choice(appraisal.chances);
    return appraisal;
}

void appraisal_let_cards_tie(Appraisal *appraisal) {
    for (int suit = 0; suit < PIGTAIL_SUITS; suit++)
        if (appraisal->chances[suit] >= 0)
            appraisal->chances[suit] = 0.5F;
    appraisal->best = search_best_choice(appraisal->chances);
}
