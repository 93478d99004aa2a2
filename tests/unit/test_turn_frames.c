#include "common/net/turn_frames.h"
#include "common/rules/registry.h"
#include "tests/unit/playing.h"
#include "tests/unit/unit.h"

static uint32_t number_of_any_size(Random *dice) {
    return (uint32_t)((uint64_t)random_next(dice) >> random_below(dice, 33));
}

static void states_are_written_as_the_library_writes_them(void **given) {
    const Game *game = *given;
    Random dice = random_from_number(1);
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Play) play = playing_start(game, game->max_seats, "", "seed");
    for (int i = 0; i < 200; i++) {
        int seat = random_below(&dice, game->max_seats + 1) - 1;
        Parlor__State *state = play_state(play, seat, scratch);
        state->match = "K9E22Z";
        state->step = number_of_any_size(&dice);
        state->turn = number_of_any_size(&dice);
        state->clock_ms = number_of_any_size(&dice);
        g_autoptr(GString) expected = g_string_new("");
        g_autoptr(GString) written = g_string_new("");
        frame_append(expected, &parlor__server_message__descriptor, 0, &state->base);
        turn_frames_append_state(written, state,
                                 turn_frames_encode_view(play_view(play, seat, scratch), scratch));
        assert_true(g_string_equal(written, expected));
    }
}

// Returns whether it was read.
static bool check_against_library(const GString *bytes) {
    Frame frame = {(const uint8_t *)bytes->str + 1, bytes->len - 1, bytes->len};
    ShortMove read;
    if (!turn_frames_read_move(&frame, &read))
        return false;
    Parlor__ClientMessage *message =
        parlor__client_message__unpack(NULL, frame.message_size, frame.message);
    assert_non_null(message);
    assert_int_equal(message->body_case, PARLOR__CLIENT_MESSAGE__BODY_MOVE);
    assert_string_equal(read.match, message->move->match);
    assert_int_equal(read.seat, message->move->seat);
    assert_int_equal(read.turn, message->move->turn);
    assert_string_equal(read.move, message->move->move);
    parlor__client_message__free_unpacked(message, NULL);
    return true;
}

TEST(a_move_is_read_as_the_library_reads_it_or_not_at_all) {
    Random dice = random_from_number(2);
    for (int i = 0; i < 20000; i++) {
        Parlor__Move move = PARLOR__MOVE__INIT;
        move.match = "K9E22Z";
        move.seat = (uint32_t)random_below(&dice, MAX_SEATS);
        move.turn = number_of_any_size(&dice);
        size_t length = (size_t)random_below(&dice, MAX_MOVE_BYTES + 3);
        g_autofree char *text = move.move = g_strnfill(length, 'r');
        g_autoptr(GString) bytes = g_string_new("");
        frame_append(bytes, &parlor__client_message__descriptor, (uint32_t)i % 2, &move.base);
        assert_int_equal(check_against_library(bytes),
                         length > 0 && length <= MAX_MOVE_BYTES && move.turn < 1 << 28);
        bytes->str[random_below(&dice, (int)bytes->len)] = (char)random_next(&dice);
        check_against_library(bytes);
        check_against_library(g_string_truncate(bytes, 1 + random_next(&dice) % bytes->len));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_is_read_as_the_library_reads_it_or_not_at_all),
    };
    return cmocka_run_group_tests_name("short moves", tests, NULL, NULL) +
           playing_test_each_game("states", states_are_written_as_the_library_writes_them);
}
