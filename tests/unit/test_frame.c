#include "common/net/frame.h"
#include "parlor.pb-c.h"
#include "tests/unit/unit.h"

TEST(a_frame_is_what_the_library_would_write_behind_its_length) {
    static const uint32_t requests[] = {0, 1, 128, UINT32_MAX};
    for (size_t length = 0; length < 20000; length = length * 3 / 2 + 1) {
        Parlor__Chat chat = PARLOR__CHAT__INIT;
        g_autofree char *text = chat.text = g_strnfill(length, 'x');
        Parlor__ClientMessage message = PARLOR__CLIENT_MESSAGE__INIT;
        message.request = requests[length % G_N_ELEMENTS(requests)];
        message.body_case = PARLOR__CLIENT_MESSAGE__BODY_CHAT;
        message.chat = &chat;
        g_autofree uint8_t *expected = g_malloc(length + 32);
        size_t size = parlor__client_message__pack(&message, expected);

        g_autoptr(GString) out = g_string_new("");
        frame_append(out, &parlor__client_message__descriptor, message.request, &chat.base);
        const uint8_t *bytes = (const uint8_t *)out->str;
        Frame frame;
        assert_int_equal(frame_find(bytes, out->len - 1, size, &frame), FRAME_INCOMPLETE);
        assert_int_equal(frame_find(bytes, out->len, size - 1, &frame), FRAME_TOO_LARGE);
        assert_int_equal(frame_find(bytes, out->len, size, &frame), FRAME_READY);
        assert_int_equal(frame.size, out->len);
        assert_int_equal(frame.message_size, size);
        assert_memory_equal(frame.message, expected, size);
    }
}

TEST(an_endless_length_is_refused_before_its_end) {
    Frame frame;
    const uint8_t *padding = (const uint8_t *)"\x80\x80\x80\x80\x80";
    assert_int_equal(frame_find(padding, 4, 1000, &frame), FRAME_INCOMPLETE);
    assert_int_equal(frame_find(padding, 5, 1000, &frame), FRAME_TOO_LARGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_is_what_the_library_would_write_behind_its_length),
        cmocka_unit_test(an_endless_length_is_refused_before_its_end),
    };
    return cmocka_run_group_tests_name("frames", tests, NULL, NULL);
}
