// Plays seeded random matches of every registered game, with outs and missed ticks.
#include <string.h>

#include "common/rules/registry.h"
#include "tests/unit/game_laws.h"
#include "tests/unit/playing.h"
#include "tests/unit/unit.h"

enum {
    MATCHES = 24,
    MAX_STEPS = 20000,
    NUMBER_SPREAD = 60, // a number setting is at most this far above its least
    SEED_PIECE_BYTES = 8,
};

typedef struct {
    const Game *game;
    Random dice;
    Seed seed;
    int seats;
    bool paced;
    double out_chance;
    Play *live;
    Play *replayed; // follows the live one's events, a turn behind
    Scratch *scratch;
} SimulatedMatch;

static const char *random_built_in(const Setting *setting, Random *dice) {
    int count = 1;
    while (setting->built_in(count))
        count++;
    return setting->built_in(random_below(dice, count));
}

static Settings *random_settings(SimulatedMatch *match) {
    Settings *settings = settings_new(match->game);
    for (const Setting *setting = match->game->settings; setting && setting->key; setting++) {
        g_autofree char *value = NULL;
        if (setting->kind == SETTING_NUMBER) {
            int spread = MIN(setting->max - setting->min, NUMBER_SPREAD);
            value = g_strdup_printf("%d", setting->min + random_below(&match->dice, spread + 1));
        } else if (setting->built_in) {
            value = g_strdup(random_built_in(setting, &match->dice));
        }
        // A game may refuse some values in its range; the default then stands.
        if (value && setting->help)
            settings_set(settings, setting->key, value, NULL);
    }
    assert_true(settings_resolve(settings, match->seats, &match->seed, NULL));
    return settings;
}

typedef struct {
    uint8_t *bytes;
    size_t size;
} Packed;

static Packed packed_view(const SimulatedMatch *match, const Play *play, int viewer) {
    const ProtobufCMessage *view = play_view(play, viewer, match->scratch);
    assert_ptr_equal(view->descriptor, match->game->view_type);
    uint8_t *bytes = scratch_take(match->scratch, protobuf_c_message_get_packed_size(view));
    return (Packed){bytes, protobuf_c_message_pack(view, bytes)};
}

static void assert_same(Packed one, Packed other) {
    assert_int_equal(one.size, other.size);
    assert_memory_equal(one.bytes, other.bytes, one.size);
}

static void assert_hides_seed(const SimulatedMatch *match, Packed view) {
    g_autofree char *hex = seed_to_hex(&match->seed);
    assert_null(memmem(view.bytes, view.size, match->seed.bytes, SEED_PIECE_BYTES));
    assert_null(memmem(view.bytes, view.size, hex, SEED_PIECE_BYTES));
}

// The move goes through its text, as a player's does.
static void move_at_random(SimulatedMatch *match, int seat) {
    Parlor__State state = play_state_head(match->live, seat, match->scratch);
    assert_in_range(state.n_legal, 1, MAX_LEGAL_MOVES);
    // The first move is favoured, as it is the one that brings a card game nearer its end.
    int index = random_below(&match->dice, 2) * random_below(&match->dice, (int)state.n_legal);
    const char *why = NULL;
    g_autofree char *shouted = g_ascii_strup(state.legal[index], -1);
    Move move = play_read_move(match->live, seat, shouted, &why);
    assert_in_range(move, 0, UINT8_MAX);
    assert_string_equal(match->game->move_text(move), state.legal[index]);
    assert_int_equal(play_read_move(match->live, seat, "no such move", &why), MOVE_REFUSED);
    assert_non_null(why);
    play_move(match->live, seat, move);
}

// True if a seat was put out.
static bool collect_moves(SimulatedMatch *match) {
    bool any_out = false;
    while (!play_can_advance(match->live)) {
        assert_int_equal(play_waiting(match->live) & ~play_in_play(match->live), 0);
        int seat = random_below(&match->dice, match->seats);
        if (play_in_play(match->live) & SEAT_BIT(seat) &&
            random_unit(&match->dice) < match->out_chance) {
            play_out(match->live, seat, (Fault)(1 + random_below(&match->dice, FAULT_COUNT - 1)));
            any_out = true;
        } else if (play_waiting(match->live) & SEAT_BIT(seat)) {
            if (match->paced && random_below(&match->dice, 8) == 0)
                play_miss(match->live, seat);
            else
                move_at_random(match, seat);
        }
    }
    return any_out;
}

static void play_turn_and_check(SimulatedMatch *match) {
    int viewer = random_below(&match->dice, match->seats + 1) - 1;
    Packed before = packed_view(match, match->live, viewer);
    assert_same(before, packed_view(match, match->replayed, viewer));
    assert_hides_seed(match, before);
    if (match->game->same_view_for_all)
        assert_same(before, packed_view(match, match->live, SPECTATOR));

    if (!collect_moves(match))
        assert_same(before, packed_view(match, match->live, viewer)); // held moves are secret
    play_advance(match->live);

    GameLaw *law = game_law(match->game);
    if (law)
        law(play_view(match->replayed, viewer, match->scratch),
            play_view(match->live, viewer, match->scratch), viewer, play_is_over(match->live));
    g_autofree char *told = playing_narration(match->live);
    assert_null(strchr(told, '\n'));

    const GByteArray *events = play_events(match->live);
    assert_true(play_follow(match->replayed, events->data, events->len, UINT32_MAX));
    assert_text_freed(playing_narration(match->replayed), told);
    scratch_reset(match->scratch);
}

static void check_ranks(const SimulatedMatch *match) {
    Parlor__Outcome **outcomes = play_outcomes(match->live, match->scratch);
    for (int seat = 0; seat < match->seats; seat++) {
        const Parlor__Outcome *own = outcomes[seat];
        uint32_t above = 0;
        for (int other = 0; other < match->seats; other++) {
            const Parlor__Outcome *rival = outcomes[other];
            above += rival->rank < own->rank;
            if (!match->game->out_keeps_rank && !*own->fault != !*rival->fault)
                assert_int_equal(own->rank < rival->rank, !*own->fault);
            else if (own->score != rival->score)
                assert_int_equal(own->rank < rival->rank,
                                 (own->score < rival->score) == match->game->fewer_is_better);
        }
        assert_int_equal(own->rank, above + 1);
    }
}

static void simulate(const Game *game, int number) {
    g_autoptr(Scratch) scratch = scratch_new();
    Seed root = seed_from_text("simulation");
    SimulatedMatch match = {.game = game, .scratch = scratch};
    match.seed = seed_derive(&root, game->name, (uint64_t)number);
    match.dice = random_stream(&match.seed, "players");
    match.seats =
        game->min_seats + random_below(&match.dice, game->max_seats - game->min_seats + 1);
    match.out_chance = (double[]){0, 0, 0.01, 0.3}[number % 4];
    g_autoptr(Settings) settings = random_settings(&match);
    match.paced = game_tick_ms(settings) > 0;

    // A record holds resolved settings, and they are resolved again when it is read.
    g_autoptr(Settings) recorded = settings_copy(settings);
    assert_true(settings_resolve(recorded, match.seats, &match.seed, NULL));
    g_autoptr(Play) live = play_new(settings, match.seats, &match.seed);
    g_autoptr(Play) replayed = play_new(recorded, match.seats, &match.seed);
    match.live = live;
    match.replayed = replayed;

    assert_false(play_is_over(live));
    while (!play_is_over(live)) {
        assert_true(play_step(live) < MAX_STEPS);
        play_turn_and_check(&match);
    }
    check_ranks(&match);
    g_autofree char *outcomes = playing_outcomes(live);
    assert_text_freed(playing_outcomes(replayed), outcomes);
    for (int viewer = SPECTATOR; viewer < match.seats; viewer++)
        assert_same(packed_view(&match, live, viewer), packed_view(&match, replayed, viewer));
}

static void random_matches_keep_every_law(void **game) {
    for (int number = 0; number < MATCHES; number++)
        simulate(*game, number);
}

int main(void) {
    return playing_test_each_game("simulation", random_matches_keep_every_law);
}
