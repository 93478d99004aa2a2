// Short views: what one memory leaves out, another puts back.
#include "common/base/message_json.h"
#include "common/net/view_memory.h"
#include "sheep.pb-c.h"
#include "tests/unit/unit.h"

enum {
    MOST_TUFTS = 40,
    CHANGES = 3000,
};

typedef struct {
    Parlor__SheepCell cells[MOST_TUFTS], *grass[MOST_TUFTS];
    Parlor__SheepView view;
} Meadow;

static void lay_out(Meadow *meadow, const GArray *columns) {
    parlor__sheep_view__init(&meadow->view);
    for (guint i = 0; i < columns->len; i++) {
        parlor__sheep_cell__init(meadow->grass[i] = &meadow->cells[i]);
        meadow->cells[i].x = g_array_index(columns, int, i);
    }
    meadow->view.n_grass = columns->len;
    meadow->view.grass = meadow->grass;
}

static void change_at_random(GArray *columns, GRand *dice) {
    for (int edits = g_rand_int_range(dice, 0, 3); edits > 0; edits--) {
        guint place = (guint)g_rand_int_range(dice, 0, (int)columns->len + 1);
        int column = g_rand_int_range(dice, -1, 2); // few, so that neighbours are often alike
        if (g_rand_boolean(dice) && columns->len < MOST_TUFTS)
            g_array_insert_val(columns, place, column);
        else if (place < columns->len)
            g_array_remove_index(columns, place);
    }
}

TEST(every_view_comes_back_whole_however_its_lists_change) {
    g_autoptr(ViewMemory) sender = view_memory_new(&parlor__sheep_view__descriptor);
    g_autoptr(ViewMemory) receiver = view_memory_new(&parlor__sheep_view__descriptor);
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(int));
    size_t all_items = 0, sent_items = 0;
    for (int change = 0; change < CHANGES; change++) {
        change_at_random(columns, dice);
        Meadow meadow;
        lay_out(&meadow, columns);
        ShortView sent = view_memory_shorten(sender, &meadow.view.base);
        all_items += columns->len;
        sent_items += ((const Parlor__SheepView *)sent.view)->n_grass;
        g_autoptr(GString) expected = g_string_new(""), restored = g_string_new("");
        message_json_append(&meadow.view.base, expected);
        message_json_append(view_memory_restore(receiver, sent), restored);
        assert_string_equal(restored->str, expected->str);
    }
    assert_true(sent_items < all_items / 3);
}

TEST(items_that_there_never_were_cannot_be_kept) {
    g_autoptr(ViewMemory) receiver = view_memory_new(&parlor__sheep_view__descriptor);
    Parlor__SheepView view = PARLOR__SHEEP_VIEW__INIT;
    Parlor__KeptItems kept = PARLOR__KEPT_ITEMS__INIT, *list = &kept;
    kept.field = protobuf_c_message_descriptor_get_field_by_name(view.base.descriptor, "grass")->id;
    kept.head = 1;
    kept.tail = UINT32_MAX;
    assert_null(view_memory_restore(receiver, (ShortView){&view.base, 1, &list}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_view_comes_back_whole_however_its_lists_change),
        cmocka_unit_test(items_that_there_never_were_cannot_be_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
