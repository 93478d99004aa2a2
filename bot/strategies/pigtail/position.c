#include "bot/strategies/pigtail/position.h"

#include "pigtail.pb-c.h"

static uint32_t suit_from_letter(char letter) {
    uint32_t suit = 0;
    while (suit < NO_SUIT && PIGTAIL_SUIT_LETTERS[suit] != letter)
        suit++;
    return suit;
}

static bool counts_are_sound(const int32_t *counts, size_t size) {
    for (size_t suit = 0; suit < size; suit++)
        if (counts[suit] < 0 || counts[suit] > PIGTAIL_RANKS)
            return false;
    return size == PIGTAIL_SUITS;
}

bool position_view_is_sound(const Question *question) {
    const Parlor__PigtailView *view = (const Parlor__PigtailView *)question->view;
    if (!counts_are_sound(view->deck, view->n_deck) ||
        !counts_are_sound(view->pile, view->n_pile) ||
        !counts_are_sound(view->mine, view->n_mine) ||
        !counts_are_sound(view->theirs, view->n_theirs))
        return false;

    Position position = position_from_question(question);
    int pile = 0;
    for (int suit = 0; suit < PIGTAIL_SUITS; suit++) {
        if (view->pile[suit] != position_pile(&position, suit) ||
            (position.mine[suit] && !position_choice_text(question, suit)))
            return false;
        pile += view->pile[suit];
    }
    bool top_fits = position.top == NO_SUIT ? pile == 0 : view->pile[position.top] > 0;
    return top_fits && position_total(position.deck) > 0;
}

Position position_from_question(const Question *question) {
    const Parlor__PigtailView *view = (const Parlor__PigtailView *)question->view;
    Position position = {.top = suit_from_letter(view->top[0])};
    for (int suit = 0; suit < PIGTAIL_SUITS; suit++) {
        position.deck[suit] = (uint8_t)view->deck[suit];
        position.mine[suit] = (uint8_t)view->mine[suit];
        position.theirs[suit] = (uint8_t)view->theirs[suit];
    }
    return position;
}

const char *position_choice_text(const Question *question, int choice) {
    if (choice == CHOICE_DRAW)
        return "draw";
    for (size_t index = 0; index < question->legal_count; index++)
        if (question->legal[index][0] == PIGTAIL_SUIT_LETTERS[choice])
            return question->legal[index];
    return NULL;
}
