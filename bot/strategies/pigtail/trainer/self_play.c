#include "bot/strategies/pigtail/trainer/self_play.h"

#include <math.h>
#include <string.h>

enum {
    MAX_GAME_MOVES = 512,
    // Most mistakes are made late, so each opening is played out several times from this deck on.
    ENDING_DECK = 24,
    ENDINGS_PER_OPENING = 5,
};

// Endless play is a tie, so a position that comes round again keeps only this share of its value.
static const float REPEAT_SHARE = 0.9F;
static const float DECIDED = 0.998F;
static const double STOP_WHEN_DECIDED = 0.25;
// Each game takes one of these as its share of random moves.
static const double EXPLORING[] = {0.01, 0.03, 0.06, 0.15};

// The network's opinion one move ahead. All values are the mover's.
typedef struct {
    float after_play[PIGTAIL_SUITS], after_draw[PIGTAIL_SUITS];
    float best;
    int best_choice;
} Lookahead;

typedef struct {
    Position position;
    float best;    // the value by looking ahead
    float reached; // the network's value, for this mover, of the position that came next
    bool explored;
} Step;

static Lookahead look_ahead(const Network *network, const Position *position) {
    Lookahead ahead = {.best_choice = CHOICE_DRAW};
    network_value_cards(network, position, true, ahead.after_draw);
    network_value_cards(network, position, false, ahead.after_play);
    for (int suit = 0; suit < PIGTAIL_SUITS; suit++)
        ahead.best += ahead.after_draw[suit] * (float)position->deck[suit];
    ahead.best /= (float)position_total(position->deck);
    for (int suit = 0; suit < PIGTAIL_SUITS; suit++) {
        if (position->mine[suit] && ahead.after_play[suit] > ahead.best) {
            ahead.best = ahead.after_play[suit];
            ahead.best_choice = suit;
        }
    }
    return ahead;
}

static int random_choice(const Position *position, Random *dice) {
    int choice;
    do
        choice = random_below(dice, CHOICES);
    while (choice != CHOICE_DRAW && !position->mine[choice]);
    return choice;
}

static int draw_suit(const Position *position, Random *dice) {
    int card = random_below(dice, position_total(position->deck));
    int suit = 0;
    while (card >= position->deck[suit])
        card -= position->deck[suit++];
    return suit;
}

// Whether the same seat has met the latest step's position before, since the last draw.
static bool comes_round_again(const Step *steps, int latest) {
    const Position *now = &steps[latest].position;
    for (int step = latest - 2; step >= 0; step -= 2) {
        if (memcmp(steps[step].position.deck, now->deck, sizeof now->deck) != 0)
            break;
        if (memcmp(&steps[step].position, now, sizeof *now) == 0)
            return true;
    }
    return false;
}

static int play_game(const Network *network, Position position, Random *dice, Step *steps) {
    double exploring = EXPLORING[random_below(dice, G_N_ELEMENTS(EXPLORING))];
    int count = 0;
    while (count < MAX_GAME_MOVES && position_total(position.deck)) {
        Lookahead ahead = look_ahead(network, &position);
        Step *step = &steps[count];
        *step = (Step){.position = position, .best = ahead.best};
        bool repeats = comes_round_again(steps, count++);
        if (repeats)
            step->best *= REPEAT_SHARE;

        int choice = ahead.best_choice;
        if (repeats || random_unit(dice) < exploring)
            choice = random_choice(&position, dice);
        bool drawn = choice == CHOICE_DRAW;
        int suit = drawn ? draw_suit(&position, dice) : choice;
        step->explored = repeats || choice != ahead.best_choice;
        step->reached = drawn ? ahead.after_draw[suit] : ahead.after_play[suit];
        position = position_after(&position, suit, drawn);
        if (fabsf(ahead.best) > DECIDED && random_unit(dice) < STOP_WHEN_DECIDED)
            break;
    }
    return count;
}

// A target is the exact expectation one move ahead, plus some of the error found further on. The
// luck of the draw thus never enters it, and neither does a random move.
static void make_examples(const Step *steps, int count, float lambda, Example *examples) {
    for (int index = count - 1; index >= 0; index--) {
        const Step *step = &steps[index];
        float target = step->best;
        if (index + 1 < count && !step->explored)
            target += lambda * (-examples[index + 1].target - step->reached);
        examples[index] = (Example){step->position, CLAMP(target, -1, 1)};
    }
}

static Position start_of_ending(const Step *steps, int count) {
    for (int index = 0; index < count; index++)
        if (position_total(steps[index].position.deck) <= ENDING_DECK)
            return steps[index].position;
    return POSITION_START;
}

static void shuffle(Example *examples, int count, Random *dice) {
    for (int last = count - 1; last > 0; last--) {
        int other = random_below(dice, last + 1);
        Example example = examples[last];
        examples[last] = examples[other];
        examples[other] = example;
    }
}

void self_play(const Network *network, float lambda, Random *dice, Example *examples, int count) {
    Position start = POSITION_START;
    for (int game = 0, filled = 0; filled < count; game++) {
        if (game % ENDINGS_PER_OPENING == 0)
            start = POSITION_START;
        Step steps[MAX_GAME_MOVES];
        int moves = play_game(network, start, dice, steps);
        start = start_of_ending(steps, moves);
        moves = MIN(moves, count - filled);
        make_examples(steps, moves, lambda, examples + filled);
        filled += moves;
    }
    shuffle(examples, count, dice);
}
