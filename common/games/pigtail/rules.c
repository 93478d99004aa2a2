#include "common/games/pigtail/rules.h"

#include <string.h>

#include "pigtail.pb-c.h"

enum {
    SEATS = 2,
    BOTH_SEATS = 3,
};

// A bit for each card, at its move code.
typedef uint64_t Cards;

typedef struct {
    uint8_t deck[PIGTAIL_CARDS]; // top first; the first `drawn` have left it
    uint8_t pile[PIGTAIL_CARDS]; // bottom first
    uint8_t drawn, pile_size;
    Cards in_deck, in_pile, hands[SEATS];
    int mover;
    int moves_since_draw;
    SeatSet out;
    struct {
        uint8_t card, taken;
        bool drawn;
    } last;
} Pigtail;

#define SUIT_OF_CARDS(s)                                                                           \
    s "1", s "2", s "3", s "4", s "5", s "6", s "7", s "8", s "9", s "10", s "J", s "Q", s "K"

// Not const, as the view's generated fields are not.
static char *const move_names[] = {SUIT_OF_CARDS("S"), SUIT_OF_CARDS("H"), SUIT_OF_CARDS("C"),
                                   SUIT_OF_CARDS("D"), "draw"};
static char *const suit_names[] = {"S", "H", "C", "D"};

static Cards card_bit(int card) {
    return (Cards)1 << card;
}

static int suit_of(int card) {
    return card / PIGTAIL_RANKS;
}

static Cards whole_suit(int suit) {
    return (card_bit(PIGTAIL_RANKS) - 1) << (suit * PIGTAIL_RANKS);
}

static int count_cards(Cards cards) {
    return __builtin_popcountll(cards);
}

static int lowest_card(Cards cards) {
    return __builtin_ctzll(cards);
}

void *pigtail_start_with_deck(const uint8_t deck[PIGTAIL_CARDS]) {
    Pigtail *game = g_new0(Pigtail, 1);
    memcpy(game->deck, deck, PIGTAIL_CARDS);
    game->in_deck = card_bit(PIGTAIL_CARDS) - 1;
    return game;
}

static void *start(const Settings *settings G_GNUC_UNUSED, int seats G_GNUC_UNUSED,
                   const Seed *seed) {
    uint8_t deck[PIGTAIL_CARDS];
    for (int card = 0; card < PIGTAIL_CARDS; card++)
        deck[card] = (uint8_t)card;
    Random dice = random_stream(seed, "deck");
    random_shuffle(&dice, deck, PIGTAIL_CARDS);
    return pigtail_start_with_deck(deck);
}

static bool is_stalled(const Pigtail *game) {
    return game->moves_since_draw >= PIGTAIL_MOVES_TO_TIE;
}

static SeatSet in_play(const void *state) {
    const Pigtail *game = state;
    return !game->in_deck || is_stalled(game) ? 0 : BOTH_SEATS & ~game->out;
}

static SeatSet due(const void *state) {
    const Pigtail *game = state;
    return in_play(game) == BOTH_SEATS ? SEAT_BIT(game->mover) : 0;
}

static int legal(const void *state, int seat, Move *moves) {
    const Pigtail *game = state;
    int count = 0;
    moves[count++] = PIGTAIL_DRAW;
    for (Cards left = game->hands[seat]; left; left &= left - 1)
        moves[count++] = lowest_card(left);
    return count;
}

// The cards that a word may mean: one, a whole suit, or none.
static Cards cards_named(const char *word) {
    for (int suit = 0; suit < PIGTAIL_SUITS; suit++) {
        if (g_ascii_toupper(word[0]) != PIGTAIL_SUIT_LETTERS[suit])
            continue;
        if (word[1] == '\0')
            return whole_suit(suit);
        const char *rank = strcmp(word + 1, "a") == 0 ? "1" : word + 1;
        for (int card = suit * PIGTAIL_RANKS; suit_of(card) == suit; card++)
            if (g_ascii_strcasecmp(rank, move_names[card] + 1) == 0)
                return card_bit(card);
    }
    return 0;
}

static Move read_move(const void *state, int seat, const char *word, const char **why) {
    const Pigtail *game = state;
    if (strcmp(word, "draw") == 0)
        return PIGTAIL_DRAW;
    Cards named = cards_named(word);
    if (named & game->hands[seat])
        return lowest_card(named & game->hands[seat]);
    if (!named)
        *why = "A move is draw, a card from your hand such as S1 or D10, or a suit: S, H, C or D.";
    else if (count_cards(named) == 1)
        *why = "That card is not in your hand.";
    else
        *why = "You hold no card of that suit.";
    return MOVE_REFUSED;
}

static const char *move_text(Move move) {
    return move_names[move];
}

static void apply(void *state, const Move *moves) {
    Pigtail *game = state;
    Cards *hand = &game->hands[game->mover];
    bool drawn = moves[game->mover] == PIGTAIL_DRAW;
    uint8_t card = drawn ? game->deck[game->drawn++] : (uint8_t)moves[game->mover];
    bool repeats = game->pile_size && suit_of(game->pile[game->pile_size - 1]) == suit_of(card);

    *(drawn ? &game->in_deck : hand) &= ~card_bit(card);
    game->pile[game->pile_size++] = card;
    game->in_pile |= card_bit(card);
    game->last.card = card;
    game->last.drawn = drawn;
    game->last.taken = repeats ? game->pile_size : 0;
    if (repeats) {
        *hand |= game->in_pile;
        game->in_pile = 0;
        game->pile_size = 0;
    }
    game->moves_since_draw = drawn ? 0 : game->moves_since_draw + 1;
    game->mover = 1 - game->mover;
}

static void retire(void *state, int seat) {
    Pigtail *game = state;
    game->out |= SEAT_BIT(seat);
}

// A view and all that it points to, in one piece of scratch.
typedef struct {
    Parlor__PigtailView view;
    Parlor__PigtailMove last;
    int32_t counts[4][PIGTAIL_SUITS];
    char *cards[PIGTAIL_CARDS];
} WholeView;

static int32_t *count_suits(Cards cards, int32_t *counts) {
    for (int suit = 0; suit < PIGTAIL_SUITS; suit++)
        counts[suit] = count_cards(cards & whole_suit(suit));
    return counts;
}

static size_t name_cards(Cards cards, char **names) {
    size_t count = 0;
    for (; cards; cards &= cards - 1)
        names[count++] = move_names[lowest_card(cards)];
    return count;
}

static const ProtobufCMessage *view(const void *state, int seat, Scratch *scratch) {
    const Pigtail *game = state;
    int me = seat == SPECTATOR ? 0 : seat;
    WholeView *whole = SCRATCH_ARRAY(scratch, WholeView, 1);
    Parlor__PigtailView *seen = &whole->view;
    parlor__pigtail_view__init(seen);
    seen->n_deck = seen->n_pile = seen->n_mine = seen->n_theirs = PIGTAIL_SUITS;
    seen->deck = count_suits(game->in_deck, whole->counts[0]);
    seen->pile = count_suits(game->in_pile, whole->counts[1]);
    seen->mine = count_suits(game->hands[me], whole->counts[2]);
    seen->theirs = count_suits(game->hands[1 - me], whole->counts[3]);
    if (game->pile_size)
        seen->top = suit_names[suit_of(game->pile[game->pile_size - 1])];

    seen->pile_cards = whole->cards;
    seen->n_pile_cards = game->pile_size;
    for (int place = 0; place < game->pile_size; place++)
        seen->pile_cards[place] = move_names[game->pile[place]];
    seen->my_cards = seen->pile_cards + seen->n_pile_cards;
    seen->n_my_cards = name_cards(game->hands[me], seen->my_cards);
    seen->their_cards = seen->my_cards + seen->n_my_cards;
    seen->n_their_cards = name_cards(game->hands[1 - me], seen->their_cards);

    seen->moves_since_draw = game->moves_since_draw;
    if (game->drawn) {
        seen->last = &whole->last;
        parlor__pigtail_move__init(seen->last);
        seen->last->seat = 1 - game->mover;
        seen->last->card = move_names[game->last.card];
        seen->last->drawn = game->last.drawn;
        seen->last->taken = game->last.taken;
    }
    return &seen->base;
}

static Standing standing(const void *state, int seat) {
    const Pigtail *game = state;
    if (game->out)
        return (Standing){.score = game->out & SEAT_BIT(seat) ? 0 : 1};
    int mine = count_cards(game->hands[seat]);
    int theirs = count_cards(game->hands[1 - seat]);
    if (is_stalled(game) || mine == theirs)
        return (Standing){.score = 0.5};
    return (Standing){.score = mine < theirs ? 1 : 0};
}

static void summarise(const void *state, int seat, GString *text) {
    const Pigtail *game = state;
    int mine = count_cards(game->hands[seat]);
    if (game->out == SEAT_BIT(1 - seat))
        g_string_append(text, "the rival did not finish");
    else if (is_stalled(game))
        g_string_append_printf(text, "%d moves in a row without a draw", PIGTAIL_MOVES_TO_TIE);
    else if (game->out != SEAT_BIT(seat))
        g_string_append_printf(text, "%d card%s to %d", mine, mine == 1 ? "" : "s",
                               count_cards(game->hands[1 - seat]));
}

static void narrate(const void *state, SeatSet movers G_GNUC_UNUSED,
                    const Move *moves G_GNUC_UNUSED, const char *const *names, GString *line) {
    const Pigtail *game = state;
    g_string_append_printf(line, "%s: %s %s", names[1 - game->mover],
                           game->last.drawn ? "draws" : "plays", move_names[game->last.card]);
    if (game->last.taken)
        g_string_append_printf(line, " -> takes %d cards", game->last.taken);
    if (is_stalled(game))
        g_string_append_printf(line, ". %d moves without a draw: a tie", PIGTAIL_MOVES_TO_TIE);
}

const Game pigtail_game = {
    .name = "pigtail",
    .title = "Pigtail",
    .rules = "Take turns putting a card on the pile: draw the deck's top card, or play\n"
             "one from your hand. If it has the suit of the card under it, you take\n"
             "the whole pile. When the deck runs out, fewer cards in hand wins.\n"
             "200 moves in a row without a draw are a tie.",
    .min_seats = SEATS,
    .max_seats = SEATS,
    .settings = (const Setting[]){{.key = NULL}},
    .view_type = &parlor__pigtail_view__descriptor,
    .start = start,
    .free = g_free,
    .in_play = in_play,
    .due = due,
    .legal = legal,
    .read_move = read_move,
    .move_text = move_text,
    .apply = apply,
    .retire = retire,
    .view = view,
    .standing = standing,
    .summarise = summarise,
    .narrate = narrate,
};
