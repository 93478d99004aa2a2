#include "common/games/reverse/rules.h"

#include "common/base/error.h"
#include "common/games/reverse/solver.h"
#include "common/rules/settings.h"
#include "reverse.pb-c.h"

enum {
    MAX_RACERS = 8,
    MOVES_PER_NUMBER = 10,
};

typedef struct {
    ReverseList list;
    int moves;
    Move last;
} Racer;

typedef struct {
    ReverseList start;
    int seats;
    int move_limit;
    int fewest; // 0 until the game ends, and if it was not quick to find
    SeatSet racing, done, retired;
    Racer racers[MAX_RACERS];
} Reverse;

static bool resolve(Settings *settings, int seats G_GNUC_UNUSED, const Seed *seed G_GNUC_UNUSED,
                    GError **error) {
    const char *text = settings_text(settings, "list");
    if (*text == '\0')
        return true;
    ReverseList list;
    if (!reverse_list_from_text(&list, text, error))
        return false;
    if (reverse_list_gaps(&list) == 0)
        return error_usage(error, "The list is already in order.");
    int size = settings_number(settings, "size");
    if (settings_is_given(settings, "size") && size != list.size)
        return error_usage(error, "The size is %d, but the list has %d numbers.", size, list.size);

    g_autoptr(GString) clean = g_string_new(NULL);
    reverse_list_append(&list, ',', clean);
    settings_put(settings, "list", clean->str);
    settings_put(settings, "size", reverse_game.move_text(list.size));
    return true;
}

static ReverseList deal(const Settings *settings, const Seed *seed) {
    ReverseList list;
    if (reverse_list_from_text(&list, settings_text(settings, "list"), NULL))
        return list;
    list = reverse_list_in_order(settings_number(settings, "size"));
    Random dice = random_stream(seed, "list");
    while (reverse_list_gaps(&list) == 0)
        random_shuffle(&dice, list.numbers, list.size);
    return list;
}

static void *start(const Settings *settings, int seats, const Seed *seed) {
    Reverse *reverse = g_new0(Reverse, 1);
    reverse->start = deal(settings, seed);
    reverse->seats = seats;
    reverse->move_limit = MOVES_PER_NUMBER * reverse->start.size;
    reverse->racing = SEAT_BIT(seats) - 1;
    for (int seat = 0; seat < seats; seat++)
        reverse->racers[seat].list = reverse->start;
    return reverse;
}

static SeatSet racing(const void *state) {
    const Reverse *reverse = state;
    return reverse->racing;
}

static int legal(const void *state, int seat G_GNUC_UNUSED, Move *moves) {
    const Reverse *reverse = state;
    for (int index = 0; index < reverse->start.size; index++)
        moves[index] = index + 1;
    return reverse->start.size;
}

static Move read_move(const void *state, int seat G_GNUC_UNUSED, const char *word,
                      const char **why) {
    const Reverse *reverse = state;
    guint64 count;
    if (!g_ascii_string_to_unsigned(word, 10, 0, G_MAXUINT64, &count, NULL)) {
        *why = "A move is how many numbers to reverse, or 0 to give up.";
        return MOVE_REFUSED;
    }
    if (count > (guint64)reverse->start.size) {
        *why = "That is more numbers than the list has.";
        return MOVE_REFUSED;
    }
    return count == 0 ? MOVE_RESIGN : (Move)count;
}

static const char *move_text(Move move) {
#define TEN(t) t "0", t "1", t "2", t "3", t "4", t "5", t "6", t "7", t "8", t "9"
    static const char texts[][3] = {TEN(""),  TEN("1"), TEN("2"), TEN("3"),
                                    TEN("4"), TEN("5"), TEN("6")};
#undef TEN
    G_STATIC_ASSERT(G_N_ELEMENTS(texts) > REVERSE_MAX_SIZE);
    return texts[move];
}

static void leave_race(Reverse *reverse, int seat) {
    reverse->racing &= ~SEAT_BIT(seat);
    ReversePlan plan;
    if (!reverse->racing && reverse_solve(&reverse->start, REVERSE_QUICK_BUDGET, &plan))
        reverse->fewest = plan.length;
}

static void apply(void *state, const Move *moves) {
    Reverse *reverse = state;
    SeatSet movers = reverse->racing;
    FOR_EACH_SEAT (seat, movers) {
        if (moves[seat] == MOVE_NOT_YET)
            continue;
        Racer *racer = &reverse->racers[seat];
        reverse_list_flip(&racer->list, moves[seat]);
        racer->last = moves[seat];
        racer->moves++;
        bool sorted = reverse_list_gaps(&racer->list) == 0;
        if (sorted)
            reverse->done |= SEAT_BIT(seat);
        if (sorted || racer->moves == reverse->move_limit)
            leave_race(reverse, seat);
    }
}

static void retire(void *state, int seat) {
    Reverse *reverse = state;
    reverse->retired |= SEAT_BIT(seat);
    leave_race(reverse, seat);
}

static int32_t *list_view(const ReverseList *list, size_t *count, Scratch *scratch) {
    *count = (size_t)list->size;
    int32_t *numbers = SCRATCH_ARRAY(scratch, int32_t, *count);
    for (int place = 0; place < list->size; place++)
        numbers[place] = list->numbers[place];
    return numbers;
}

static Parlor__ReverseRacer *racer_view(const Reverse *reverse, int seat, Scratch *scratch) {
    Parlor__ReverseRacer *seen = SCRATCH_ARRAY(scratch, Parlor__ReverseRacer, 1);
    parlor__reverse_racer__init(seen);
    seen->moves = reverse->racers[seat].moves;
    seen->done = (reverse->done & SEAT_BIT(seat)) != 0;
    seen->out = !seen->done && !(reverse->racing & SEAT_BIT(seat));
    if (!reverse->racing)
        seen->list = list_view(&reverse->racers[seat].list, &seen->n_list, scratch);
    return seen;
}

static const ProtobufCMessage *view(const void *state, int seat, Scratch *scratch) {
    const Reverse *reverse = state;
    Parlor__ReverseView *seen = SCRATCH_ARRAY(scratch, Parlor__ReverseView, 1);
    parlor__reverse_view__init(seen);
    const Racer *own =
        seat == SPECTATOR ? &(Racer){.list = reverse->start} : &reverse->racers[seat];
    seen->list = list_view(&own->list, &seen->n_list, scratch);
    seen->start = list_view(&reverse->start, &seen->n_start, scratch);
    seen->n_racers = (size_t)reverse->seats;
    seen->racers = SCRATCH_ARRAY(scratch, Parlor__ReverseRacer *, seen->n_racers);
    for (int other = 0; other < reverse->seats; other++)
        seen->racers[other] = racer_view(reverse, other, scratch);
    seen->move_limit = reverse->move_limit;
    seen->last = own->last;
    seen->fewest = reverse->fewest;
    return &seen->base;
}

static Standing standing(const void *state, int seat) {
    const Reverse *reverse = state;
    if (reverse->done & SEAT_BIT(seat))
        return (Standing){.score = reverse->racers[seat].moves};
    if (reverse->retired & SEAT_BIT(seat))
        return (Standing){.score = reverse->move_limit};
    return (Standing){.score = reverse->move_limit,
                      .fault = FAULT_TIMEOUT,
                      .why = "The list was still unsorted when the moves ran out."};
}

static void summarise(const void *state, int seat, GString *text) {
    const Reverse *reverse = state;
    int moves = reverse->racers[seat].moves;
    bool sorted = reverse->done & SEAT_BIT(seat);
    g_string_append_printf(text, "%s%d move%s", sorted ? "" : "unsorted after ", moves,
                           moves == 1 ? "" : "s");
    if (!sorted && moves == reverse->move_limit)
        g_string_append(text, ", the limit");
    if (sorted && moves == reverse->fewest)
        g_string_append(text, ", the fewest possible");
    else if (sorted && reverse->fewest)
        g_string_append_printf(text, "; the fewest is %d", reverse->fewest);
}

static void narrate(const void *state, SeatSet movers, const Move *moves, const char *const *names,
                    GString *line) {
    const Reverse *reverse = state;
    const char *separator = "";
    FOR_EACH_SEAT (seat, movers) {
        const Racer *racer = &reverse->racers[seat];
        g_string_append_printf(line, "%s%s: %d -> ", separator, names[seat], moves[seat]);
        reverse_list_append(&racer->list, ' ', line);
        if (reverse->done & SEAT_BIT(seat))
            g_string_append_printf(line, ", done in %d", racer->moves);
        else if (racer->moves == reverse->move_limit)
            g_string_append(line, ", out of moves");
        separator = ". ";
    }
}

static const Setting settings[] = {
    {.key = "size",
     .label = "Numbers",
     .phrase = "{} numbers",
     .kind = SETTING_NUMBER,
     .help = "numbers in the list",
     .min = REVERSE_MIN_SIZE,
     .max = REVERSE_MAX_SIZE,
     .for_bots = 9,
     .for_people = 9},
    {.key = "list",
     .label = "Own list",
     .phrase = "a list that its creator chose",
     .kind = SETTING_TEXT,
     .help = "the list itself, such as 3,1,2; else shuffled"},
    {.key = "own_pace",
     .label = "Own pace",
     .help = "1 lets each racer move without waiting for the others",
     .max = 1,
     .for_people = 1,
     .is_added = true},
    {0},
};

static const Preset presets[] = {
    {"Standard", "size=9"}, {"Easy", "size=6"}, {"Hard", "size=12"}, {0}};

const Game reverse_game = {
    .name = "reverse",
    .title = "Reverse",
    .rules = "Put the list in order, smallest first, in as few moves as you can.\n"
             "A move is how many numbers to reverse, counting from the left:\n"
             "3 turns 3 2 1 4 into 1 2 3 4. Answer 0 to give up.",
    .min_seats = 1,
    .max_seats = MAX_RACERS,
    .fewer_is_better = true,
    .own_pace_key = "own_pace",
    .settings = settings,
    .presets = presets,
    .view_type = &parlor__reverse_view__descriptor,
    .resolve = resolve,
    .start = start,
    .free = g_free,
    .in_play = racing,
    .due = racing,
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
