// The built-in pigtail bots.
#include "bot/strategies/pigtail/champion.h"
#include "bot/strategies/strategy.h"
#include "pigtail.pb-c.h"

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

static const char *choose_casual(void *memory G_GNUC_UNUSED, const Question *question,
                                 Random *dice) {
    Position position = position_from_question(question);
    bool attentive = random_below(dice, 2);
    return position_choice_text(question,
                                attentive ? champion_glance(&position) : counter_choice(&position));
}

static const char *choose_champion(void *memory G_GNUC_UNUSED, const Question *question,
                                   Random *dice G_GNUC_UNUSED) {
    const Parlor__PigtailView *view = (const Parlor__PigtailView *)question->view;
    Position position = position_from_question(question);
    return position_choice_text(question, champion_choice(&position, view->moves_since_draw));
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

static const Strategy casual = {
    .name = "casual",
    .help = "plays well half the time, and by rule of thumb otherwise",
    .choose = choose_casual,
};

static const Strategy champion = {
    .name = "champion",
    .help = "searches ahead with a network trained by self-play; close to perfect",
    .choose = choose_champion,
};

const StrategySet pigtail_strategies = {
    .strategies = (const Strategy *const[]){&draw, &counter, &casual, &champion, NULL},
    .view_is_sound = position_view_is_sound,
};
