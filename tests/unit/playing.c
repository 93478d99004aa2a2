#include "tests/unit/playing.h"

#include "common/base/message_json.h"
#include "common/rules/registry.h"
#include "tests/unit/unit.h"

static Settings *settings_for(const Game *game, int seats, const char *pairs, const Seed *seed,
                              GError **error) {
    g_autoptr(Settings) settings = settings_new(game);
    g_auto(GStrv) list = g_strsplit(pairs, "|", -1);
    for (char **pair = list; *pair; pair++) {
        g_auto(GStrv) halves = g_strsplit(*pair, "=", 2);
        if (!settings_set(settings, halves[0], halves[1], error))
            return NULL;
    }
    return settings_resolve(settings, seats, seed, error) ? g_steal_pointer(&settings) : NULL;
}

Settings *playing_settings(const Game *game, const char *pairs, const Seed *seed, GError **error) {
    return settings_for(game, game->min_seats, pairs, seed, error);
}

Play *playing_start(const Game *game, int seats, const char *pairs, const char *seed_text) {
    Seed seed = seed_from_text(seed_text);
    g_autoptr(GError) error = NULL;
    g_autoptr(Settings) settings = settings_for(game, seats, pairs, &seed, &error);
    if (!settings)
        fail_msg("%s", error->message);
    return play_new(settings, seats, &seed);
}

void playing_turn(Play *play, const char *moves) {
    g_auto(GStrv) words = g_strsplit(moves, " ", -1);
    SeatSet waiting = play_waiting(play);
    assert_int_equal(g_strv_length(words), __builtin_popcount(waiting));
    char **word = words;
    FOR_EACH_SEAT (seat, waiting) {
        const char *why;
        Move move = play_read_move(play, seat, *word++, &why);
        assert_true(move >= 0);
        play_move(play, seat, move);
    }
    play_advance(play);
}

char *playing_view_json(const Play *play, int seat) {
    g_autoptr(Scratch) scratch = scratch_new();
    GString *json = g_string_new(NULL);
    message_json_append(play_view(play, seat, scratch), json);
    return g_string_free(json, false);
}

char *playing_outcomes(const Play *play) {
    assert_true(play_is_over(play));
    g_autoptr(Scratch) scratch = scratch_new();
    Parlor__Outcome **outcomes = play_outcomes(play, scratch);
    GString *text = g_string_new(NULL);
    for (int seat = 0; seat < play_seats(play); seat++) {
        const Parlor__Outcome *outcome = outcomes[seat];
        g_string_append_printf(text, "%s%.10g #%u%s%s", seat ? ", " : "", outcome->score,
                               outcome->rank, *outcome->fault ? " " : "", outcome->fault);
    }
    return g_string_free(text, false);
}

char *playing_narration(const Play *play) {
    static const char *const names[MAX_SEATS] = {"A", "B", "C", "D", "E", "F", "G", "H",
                                                 "I", "J", "K", "L", "M", "N", "O", "P"};
    GString *line = g_string_new(NULL);
    play_narrate(play, names, line);
    return g_string_free(line, false);
}

LocalBot local_bot_new(const Game *game, const Strategy *strategy, int parameter, uint32_t seed) {
    return (LocalBot){.strategy = strategy,
                      .parameter = parameter,
                      .question = {.game = game, .seed = seed},
                      .dice = random_from_number(seed)};
}

void local_bot_clear(LocalBot *player) {
    if (player->memory)
        player->strategy->free(g_steal_pointer(&player->memory));
}

const char *local_bot_answer(LocalBot *player, const ProtobufCMessage *view) {
    player->question.view = view;
    if (++player->question.turn == 1 && player->strategy->start)
        player->memory = player->strategy->start(&player->question, player->parameter);
    return player->strategy->choose(player->memory, &player->question, &player->dice);
}

int playing_test_each_game(const char *group, void (*test)(void **game)) {
    int failures = 0;
    for (const Game *const *game = registry_games; *game; game++) {
        g_autofree char *name = g_strdup_printf("%s of %s", group, (*game)->name);
        const struct CMUnitTest tests[] = {
            {.name = name, .test_func = test, .initial_state = (void *)*game}};
        failures += cmocka_run_group_tests_name(group, tests, NULL, NULL);
    }
    return failures;
}
