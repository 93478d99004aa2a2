#include "common/results/curve.h"
#include "tests/unit/unit.h"

TEST(a_short_curve_is_exact_and_fills_its_columns) {
    Curve curve = {0};
    assert_float_equal(curve_at(&curve, 0, 10), 0, 0);
    curve_add(&curve, 1);
    curve_add(&curve, 0);
    const double expected[] = {1, 1, 0.5, 0.5};
    for (int column = 0; column < 4; column++)
        assert_float_equal(curve_at(&curve, column, 4), expected[column], 0);
}

TEST(a_long_curve_keeps_true_means) {
    Curve curve = {0};
    for (int round = 0; round < 100001; round++)
        curve_add(&curve, round < 128);
    assert_float_equal(curve_mean_after(&curve, 1), 1, 0);
    assert_float_equal(curve_mean_after(&curve, 512), 0.25, 1e-7);
    assert_float_equal(curve_mean_after(&curve, 12800), 0.01, 1e-7);
    assert_float_equal(curve_at(&curve, 59, 60), 128.0 / 100001, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_curve_is_exact_and_fills_its_columns),
        cmocka_unit_test(a_long_curve_keeps_true_means),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
