#include "bot/trainer/self_play.h"

#include <math.h>
#include <string.h>

enum {
    MAX_GAME_MOVES = 512,
    // Most mistakes are made late, so each opening is played out again from several smaller decks,
    // and some games start shortly before a position that surprised the network.
    GAMES_PER_OPENING = 12,
    GAMES_PER_RESTART = 4,
    LEAST_ENDING_DECK = 10,
    ENDING_DECK = 24,
    MAX_RESTARTS = 4096,
    MAX_MOVES_BEFORE_SURPRISE = 8,
    WANDERING_DECK = 16,
};

// The chance that a position becomes a restart, for each unit of the network's error there.
static const float RESTARTS_PER_ERROR = 2;
// Endless play is a tie, so a position that comes round again keeps only this share of its value.
static const float REPEAT_SHARE = 0.9F;
// Half of the games often take a move that loses less than this, to see more kinds of endings.
static const float WANDERING_LOSS = 0.02F;
static const double WANDERING_SHARE = 0.5;
static const float DECIDED = 0.998F;
static const double STOP_WHEN_DECIDED = 0.25;
// Each game takes one of these as its share of random moves.
static const double EXPLORING[] = {0.01, 0.03, 0.06, 0.15};

// The network's opinion one move ahead. All values are the mover's.
typedef struct {
    float after_play[PIGTAIL_SUITS], after_draw[PIGTAIL_SUITS];
    float draw, best;
    int best_choice;
} Lookahead;

typedef struct {
    Position position;
    float best;    // the value by looking ahead
    float reached; // the network's value, for this mover, of the position that came next
    bool explored;
} Step;

typedef struct {
    Position positions[MAX_RESTARTS];
    int count;
} Restarts;

// For each suit that the mover can draw, or can play, the worth of the position that follows.
static void value_cards(const Network *network, const Position *position, bool drawn,
                        float by_suit[PIGTAIL_SUITS]) {
    const uint8_t *source = drawn ? position->deck : position->mine;
    Position next[PIGTAIL_SUITS];
    int count = 0;
    for (int suit = 0; suit < PIGTAIL_SUITS; suit++)
        if (source[suit])
            next[count++] = position_after(position, suit, drawn);
    float values[PIGTAIL_SUITS];
    network_value(network, next, count, values);
    for (int suit = 0, member = 0; suit < PIGTAIL_SUITS; suit++)
        if (source[suit])
            by_suit[suit] = -values[member++];
}

static Lookahead look_ahead(const Network *network, const Position *position) {
    Lookahead ahead = {.best_choice = CHOICE_DRAW};
    value_cards(network, position, true, ahead.after_draw);
    value_cards(network, position, false, ahead.after_play);
    for (int suit = 0; suit < PIGTAIL_SUITS; suit++)
        ahead.draw += ahead.after_draw[suit] * (float)position->deck[suit];
    ahead.draw /= (float)position_total(position->deck);
    ahead.best = ahead.draw;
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

// Any choice that seems about as good as the best.
static int wandering_choice(const Position *position, const Lookahead *ahead, Random *dice) {
    for (;;) {
        int choice = random_choice(position, dice);
        float value = choice == CHOICE_DRAW ? ahead->draw : ahead->after_play[choice];
        if (choice == ahead->best_choice || value > ahead->best - WANDERING_LOSS)
            return choice;
    }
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

static int play_game(const Network *network, Position position, bool wanders, Random *dice,
                     Step *steps) {
    double exploring = EXPLORING[random_below(dice, G_N_ELEMENTS(EXPLORING))];
    int count = 0;
    while (count < MAX_GAME_MOVES && position_total(position.deck)) {
        Lookahead ahead = look_ahead(network, &position);
        Step *step = &steps[count];
        *step = (Step){.position = position, .best = ahead.best};
        bool repeats = !wanders && comes_round_again(steps, count);
        count++;
        if (repeats)
            step->best *= REPEAT_SHARE;

        int choice = ahead.best_choice;
        if (repeats || random_unit(dice) < exploring)
            choice = random_choice(&position, dice);
        else if (wanders && position_total(position.deck) <= WANDERING_DECK &&
                 random_unit(dice) < WANDERING_SHARE)
            choice = wandering_choice(&position, &ahead, dice);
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

static void note_surprises(const Step *steps, int count, Random *dice, Restarts *restarts) {
    for (int index = 1; index < count; index++) {
        float error = fabsf(steps[index].best + steps[index - 1].reached);
        if (position_total(steps[index].position.deck) > ENDING_DECK ||
            random_unit(dice) >= RESTARTS_PER_ERROR * error)
            continue;
        int earlier = index - random_below(dice, MAX_MOVES_BEFORE_SURPRISE);
        restarts->positions[restarts->count++ % MAX_RESTARTS] = steps[MAX(earlier, 0)].position;
    }
}

static Position start_of_ending(const Step *opening, int count, Random *dice) {
    int deck = LEAST_ENDING_DECK + random_below(dice, ENDING_DECK - LEAST_ENDING_DECK + 1);
    for (int index = 0; index < count; index++)
        if (position_total(opening[index].position.deck) <= deck)
            return opening[index].position;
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
    Restarts restarts = {.count = 0};
    Step opening[MAX_GAME_MOVES];
    Step ending[MAX_GAME_MOVES];
    int opening_moves = 0;
    for (int game = 0, filled = 0; filled < count; game++) {
        bool opens = game % GAMES_PER_OPENING == 0;
        Position start = opens ? POSITION_START : start_of_ending(opening, opening_moves, dice);
        if (game % GAMES_PER_RESTART == 1 && restarts.count > 0)
            start = restarts.positions[random_below(dice, MIN(restarts.count, MAX_RESTARTS))];
        Step *steps = opens ? opening : ending;
        int moves = play_game(network, start, random_below(dice, 2), dice, steps);
        if (opens)
            opening_moves = moves;
        note_surprises(steps, moves, dice, &restarts);
        moves = MIN(moves, count - filled);
        make_examples(steps, moves, lambda, examples + filled);
        filled += moves;
    }
    shuffle(examples, count, dice);
}
