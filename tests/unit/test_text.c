#include "common/base/text.h"
#include "tests/unit/playing.h"
#include "tests/unit/unit.h"

TEST(controls_and_broken_bytes_never_pass) {
    static const char *const cases[][2] = {
        {"a\033[2Jb", "a?[2Jb"}, {"a\r\nb", "a  b"},        {"\xc2\x9b!", "?!"},
        {"\xff!", "\uFFFD!"},    {"a\xe2\x80\x8f!", "a?!"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_false(text_is_plain(cases[i][0]));
        assert_text_freed(text_plain(cases[i][0], 99), cases[i][1]);
    }
    assert_true(text_is_plain("Åse 猪尾巴 <b>"));
    assert_text_freed(text_plain_lines("a\n\tb\a"), "a\n\tb?");
}

TEST(long_text_is_cut_by_characters) {
    assert_text_freed(text_plain("åååååå", 6), "åååååå");
    assert_text_freed(text_plain("ååååååå", 6), "ååå...");
}

TEST(width_counts_terminal_columns) {
    assert_int_equal(text_width("a猪e\u0301"), 4);
}

TEST(names_that_look_alike_share_a_key) {
    static const char *const names[] = {"Åse", " åSE ", "A\u030Ase", "Å\u200Bse", "Åｓｅ"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        assert_text_freed(text_name_key(names[i]), "åse");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(controls_and_broken_bytes_never_pass),
        cmocka_unit_test(long_text_is_cut_by_characters),
        cmocka_unit_test(width_counts_terminal_columns),
        cmocka_unit_test(names_that_look_alike_share_a_key),
    };
    return cmocka_run_group_tests_name("text", tests, NULL, NULL);
}
