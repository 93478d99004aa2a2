#include "bot/strategies/pigtail/champion.h"

#include <math.h>

#include "bot/strategies/pigtail/search.h"
#include "common/base/embed.h"

EMBED(pigtail_weights, "bot/strategies/pigtail/champion.weights");

enum {
    // The network alone plays large decks almost perfectly, so the effort goes to the small ones.
    OPENING_DECK = 24,
    OPENING_EFFORT = 200,
    ENDING_EFFORT = 1500,
    // So many moves without a draw suggest a circle that is too long for the search to see.
    PATIENCE = 80,
    LAST_MOVE = PIGTAIL_MOVES_TO_TIE - 1,
};

// In many level endings every choice ties. A card played keeps the deck, and with it the rival's
// chances to go wrong, so in an open game it wins against a draw that seems no better.
static const float OPEN_GAME = 0.5F;
static const float PLAY_BONUS = 0.001F;

const Network *champion_network(void) {
    static Network network;
    static bool unpacked;
    if (!unpacked)
        unpacked = network_unpack(pigtail_weights, EMBED_SIZE(pigtail_weights), &network);
    g_assert(unpacked);
    return &network;
}

int champion_choice(const Position *position, int moves_since_draw) {
    float values[CHOICES];
    int effort = position_total(position->deck) > OPENING_DECK ? OPENING_EFFORT : ENDING_EFFORT;
    search_value_choices(champion_network(), position, effort, values);
    // As the tie comes nearer, playing a card is worth more and more like one.
    int waited = CLAMP(moves_since_draw, PATIENCE, LAST_MOVE);
    for (int suit = 0; suit < PIGTAIL_SUITS; suit++) {
        if (fabsf(values[suit]) < OPEN_GAME)
            values[suit] += PLAY_BONUS;
        if (position->mine[suit])
            values[suit] *= (float)(LAST_MOVE - waited) / (LAST_MOVE - PATIENCE);
    }
    return search_best_choice(values);
}

int champion_glance(const Position *position) {
    float values[CHOICES];
    search_value_choices(champion_network(), position, 0, values);
    return search_best_choice(values);
}
