// The built-in pigtail bots.
#include "bot/strategies/pigtail/position.h"
#include "bot/strategies/strategy.h"

enum {
    COUNTER_SMALL_HAND = 8
};

// The first of the suits with the most cards, leaving one out; NO_SUIT if the rest have none.
static int longest_suit(const uint8_t counts[PIGTAIL_SUITS], int left_out) {
    int longest = NO_SUIT;
    int most = 0;
    for (int suit = 0; suit < PIGTAIL_SUITS; suit++) {
        if (suit != left_out && counts[suit] > most) {
            longest = suit;
            most = counts[suit];
        }
    }
    return longest;
}

static int shed(const Position *position) {
    int suit = longest_suit(position->mine, (int)position->top);
    return suit == NO_SUIT ? CHOICE_DRAW : suit;
}

static int counter_choice(const Position *position) {
    int top = (int)position->top;
    int likeliest = longest_suit(position->deck, NO_SUIT);
    if (top != NO_SUIT && position_total(position->mine) <= COUNTER_SMALL_HAND)
        return top == likeliest ? shed(position) : CHOICE_DRAW;
    return top != likeliest && position->mine[likeliest] ? likeliest : shed(position);
}

static const char *choose_draw(void *memory G_GNUC_UNUSED, const Question *question,
                               Random *dice G_GNUC_UNUSED) {
    return position_choice_text(question, CHOICE_DRAW);
}

static const char *choose_counter(void *memory G_GNUC_UNUSED, const Question *question,
                                  Random *dice G_GNUC_UNUSED) {
    Position position = position_from_question(question);
    return position_choice_text(question, counter_choice(&position));
}

static const Strategy draw = {
    .name = "draw",
    .help = "always draws",
    .choose = choose_draw,
};

static const Strategy counter = {
    .name = "counter",
    .help = "counts the suits left in the deck, and sheds when a draw is risky",
    .choose = choose_counter,
};

const StrategySet pigtail_strategies = {
    .game = "pigtail",
    .strategies = (const Strategy *const[]){&draw, &counter, NULL},
    .view_is_sound = position_view_is_sound,
};
