#include <string.h>

#include "common/games/rps/rules.h"
#include "common/rules/record.h"
#include "tests/unit/playing.h"
#include "tests/unit/unit.h"

// A true record of two rounds of rps, for a test to spoil.
static Record *true_record(void) {
    Seed seed = seed_from_text("seed"), hash = seed_hash(&seed);
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Settings) settings = playing_settings(&rps_game, "rounds=2", &seed, NULL);
    g_autoptr(Play) play = play_new(settings, 2, &seed);
    playing_turn(play, "rock paper");
    playing_turn(play, "rock rock");
    Record record = PARLOR__RECORD__INIT;
    record.game = "rps";
    record.rules_version = RULES_VERSION;
    record.settings = settings_to_wire(settings, SETTINGS_ALL, scratch, &record.n_settings);
    record.seed = (ProtobufCBinaryData){SEED_BYTES, seed.bytes};
    record.seed_hash = (ProtobufCBinaryData){SEED_BYTES, hash.bytes};
    record.events = (ProtobufCBinaryData){play_events(play)->len, play_events(play)->data};
    record.n_outcomes = 2;
    record.outcomes = play_outcomes(play, scratch);
    g_autoptr(GBytes) bytes = record_pack(&record);
    return record_unpack(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL);
}

#define assert_refused_after(change, words)                                                        \
    do {                                                                                           \
        g_autoptr(Record) record = true_record();                                                  \
        g_autoptr(GError) error = NULL;                                                            \
        assert_true(record_verify(record, NULL));                                                  \
        (change);                                                                                  \
        assert_false(record_verify(record, &error));                                               \
        assert_non_null(strstr(error->message, words));                                            \
    } while (0)

TEST(any_change_to_a_record_is_found) {
    assert_refused_after(record->outcomes[0]->score = 2, "but the moves give 0.5");
    assert_refused_after(record->outcomes[0]->rank = 1, "but the moves give");
    assert_refused_after(record->events.data[1] = 1, "but the moves give");
    assert_refused_after(record->events.data[1] = 7, "impossible event");
    assert_refused_after(record->events.data[2] = 0, "impossible event");
    assert_refused_after(record->events.len -= EVENT_BYTES, "stops before the end");
    assert_refused_after(record->events.len--, "cut short");
    assert_refused_after(record->seed.data[0] ^= 1, "does not match the hash");
    assert_refused_after(record->rules_version++, "of the rules of rps");
    assert_refused_after(record->game[0] = 'x', "no game called 'xps'");
}

// As if the record had been made before the game had any of its settings.
static void an_older_record_plays_as_between_bots(void **state) {
    const Game *game = *state;
    Seed seed = seed_from_text("seed"), hash = seed_hash(&seed);
    g_autoptr(Play) play = playing_start(game, game->min_seats, "", "seed");
    Random dice = random_from_number(1);
    while (!play_is_over(play)) {
        SeatSet waiting = play_waiting(play);
        FOR_EACH_SEAT (seat, waiting) {
            Move legal[MAX_LEGAL_MOVES];
            int count = game->legal(play_rules_state(play), seat, legal);
            play_move(play, seat, legal[random_below(&dice, count)]);
        }
        play_advance(play);
    }
    g_autoptr(Scratch) scratch = scratch_new();
    Record record = PARLOR__RECORD__INIT;
    record.game = (char *)game->name;
    record.rules_version = RULES_VERSION;
    record.seed = (ProtobufCBinaryData){SEED_BYTES, seed.bytes};
    record.seed_hash = (ProtobufCBinaryData){SEED_BYTES, hash.bytes};
    record.events = (ProtobufCBinaryData){play_events(play)->len, play_events(play)->data};
    record.n_outcomes = (size_t)game->min_seats;
    record.outcomes = play_outcomes(play, scratch); // none is marked as a bot's

    assert_true(record_verify(&record, NULL));
    g_autoptr(Settings) settings = record_settings(&record, NULL);
    const Setting *entry;
    for (int index = 0; (entry = settings_entry(game, index)); index++)
        assert_int_equal(settings_number(settings, entry->key), entry->for_bots);
}

TEST(a_setting_from_a_later_release_is_not_ignored) {
    assert_refused_after(record->settings[0]->key[0] = 'b', "no setting called 'bounds'");
}

TEST(a_replay_steps_both_ways) {
    g_autoptr(Record) record = true_record();
    g_autoptr(Replay) replay = replay_new(record, NULL);
    assert_true(replay_seek(replay, 99, NULL));
    assert_int_equal(play_step(replay_play(replay)), 2);
    assert_false(replay_step(replay, NULL));
    assert_true(replay_seek(replay, 1, NULL));
    assert_text_freed(playing_view_json(replay_play(replay), 1),
                      "{\"rounds\":2,\"last\":{\"mine\":\"paper\",\"theirs\":\"rock\"},"
                      "\"played\":1,\"my_points\":1,\"their_points\":0}");
}

TEST(other_files_are_named_for_what_they_are) {
    static const char *const cases[][2] = {{"", "not a Parlor replay"},
                                           {"parlor replay 2\n", "newer Parlor"},
                                           {"parlor replay 1\n\xff", "damaged"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(
            record_from_file_bytes((const uint8_t *)cases[i][0], strlen(cases[i][0]), &error));
        assert_non_null(strstr(error->message, cases[i][1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_change_to_a_record_is_found),
        cmocka_unit_test(a_setting_from_a_later_release_is_not_ignored),
        cmocka_unit_test(a_replay_steps_both_ways),
        cmocka_unit_test(other_files_are_named_for_what_they_are),
    };
    return cmocka_run_group_tests_name("records", tests, NULL, NULL) +
           playing_test_each_game("older records", an_older_record_plays_as_between_bots);
}
