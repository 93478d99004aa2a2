#include "common/base/message.h"
#include "parlor.pb-c.h"
#include "tests/unit/unit.h"

TEST(a_copy_keeps_the_known_fields_and_drops_one_that_cannot_be_written_back) {
    // A match, two legal moves, an empty view, and field 0 with a tag of two bytes.
    const uint8_t bytes[] = {0x0a, 1,    'M', 0x2a, 1, 'a',  0x2a, 1,
                             'b',  0x42, 2,   0x0a, 0, 0x80, 0,    7};
    const size_t known_size = sizeof bytes - 3;
    Parlor__State *state = parlor__state__unpack(NULL, sizeof bytes, bytes);
    assert_non_null(state);
    Parlor__State *copy = message_copy(state);
    parlor__state__free_unpacked(state, NULL);
    g_autoptr(GBytes) packed = message_pack(&copy->base);
    assert_int_equal(g_bytes_get_size(packed), known_size);
    assert_memory_equal(g_bytes_get_data(packed, NULL), bytes, known_size);
    parlor__state__free_unpacked(copy, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_keeps_the_known_fields_and_drops_one_that_cannot_be_written_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
