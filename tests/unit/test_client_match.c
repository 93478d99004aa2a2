// What a client makes of the clock that a server tells it.
#include "client/core/match_model.h"
#include "tests/unit/playing.h"
#include "tests/unit/unit.h"

static int clock_when_told(uint32_t clock_ms) {
    Parlor__Seat seat = PARLOR__SEAT__INIT;
    Parlor__Table table = PARLOR__TABLE__INIT;
    seat.mine = true;
    table.game = "reverse";
    table.seats = (Parlor__Seat *[]){&seat};
    table.n_seats = 1;
    g_autoptr(MatchModel) match = match_model_new(&table, NULL);
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Play) play = play_new(match->settings, 1, &(Seed){0});
    Parlor__State state = *play_state(play, 0, scratch);
    state.clock_ms = clock_ms;
    assert_true(match_model_take_state(match, &state));
    return match_model_clock_ms(match, 0);
}

static void zero_means_no_clock(void **state G_GNUC_UNUSED) {
    assert_int_equal(clock_when_told(0), -1);
}

static void the_longest_clock_can_still_be_rounded_up(void **state G_GNUC_UNUSED) {
    assert_in_range(clock_when_told(G_MAXUINT32), 1, G_MAXINT - 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zero_means_no_clock),
        cmocka_unit_test(the_longest_clock_can_still_be_rounded_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
