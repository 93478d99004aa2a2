#include "common/process/thinking_slots.h"
#include "tests/unit/unit.h"

static void ignore(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                   void *context G_GNUC_UNUSED) {
}

static bool is_admitted(const SlotClaim *claim) {
    return evtimer_pending(claim->admitted, NULL) != 0;
}

TEST(quick_turns_share_a_slot_and_never_overtake_a_slow_one) {
    struct event_base *loop = event_base_new();
    g_autoptr(ThinkingSlots) slots = thinking_slots_new(1, 3);
    SlotClaim claims[5], *slow = &claims[2];
    for (size_t i = 0; i < G_N_ELEMENTS(claims); i++) {
        claims[i] = (SlotClaim){.admitted = evtimer_new(loop, ignore, NULL)};
        assert_int_equal(thinking_slots_take(slots, &claims[i], &claims[i] != slow), i < 2);
    }
    thinking_slots_release(slots, &claims[0]);
    thinking_slots_release(slots, &claims[0]);
    assert_false(is_admitted(slow) || is_admitted(&claims[3]));
    thinking_slots_release(slots, &claims[1]);
    assert_true(is_admitted(slow) && !is_admitted(&claims[3]));
    thinking_slots_release(slots, slow);
    assert_true(is_admitted(&claims[3]) && is_admitted(&claims[4]));
    for (size_t i = 0; i < G_N_ELEMENTS(claims); i++)
        event_free(claims[i].admitted);
    event_base_free(loop);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quick_turns_share_a_slot_and_never_overtake_a_slow_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
