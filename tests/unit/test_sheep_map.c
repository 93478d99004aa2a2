#include <string.h>

#include "common/games/sheep/atlas.h"
#include "common/games/sheep/field.h"
#include "common/games/sheep/map.h"
#include "common/games/sheep/rules.h"
#include "common/rules/settings.h"
#include "tests/unit/unit.h"

#define CLEAN_LIST "sau 800 50\nulv 50 50\ngress 100 0\nstein 850 650\n"
#define CLEAN_PICTURE "S.*\n.XW\n"

static SheepMap *read_map(const char *text) {
    g_autoptr(GError) error = NULL;
    SheepMap *map = sheep_map_read("field.txt", text, strlen(text), NULL, &error);
    assert_string_equal(error ? error->message : "", "");
    return map;
}

static void assert_reads_as(const char *text, const char *clean) {
    g_autofree SheepMap *map = read_map(text);
    g_autofree char *written = sheep_map_text(map);
    assert_string_equal(written, clean);
}

static void assert_bytes_refused(const char *bytes, size_t size, const char *start) {
    g_autoptr(GError) error = NULL;
    assert_null(sheep_map_read("field.txt", bytes, size, NULL, &error));
    g_autofree char *expected = g_strconcat("field.txt:", start, NULL);
    g_autofree char *message = g_strndup(error->message, strlen(expected));
    assert_string_equal(message, expected);
}

static void assert_refused(const char *text, const char *start) {
    assert_bytes_refused(text, strlen(text), start);
}

static GString *repeated(const char *head, const char *part, int times) {
    GString *text = g_string_new(head);
    while (times-- > 0)
        g_string_append(text, part);
    return text;
}

// The text is within a limit, and past it with one more of the part.
static void assert_limit(const char *head, const char *part, int times, const char *refusal) {
    g_autoptr(GString) text = repeated(head, part, times);
    g_free(read_map(text->str));
    assert_refused(g_string_append(text, part)->str, refusal);
}

TEST(an_object_list_is_in_pixels_on_an_18_by_14_board) {
    g_autofree SheepMap *map = read_map(CLEAN_LIST);
    assert_true(map->width == 18 && map->height == 14);
    assert_true(map->starts[0].x == 16 && map->starts[0].y == 1);
    assert_true(map->wolves[0].x == 1 && map->wolves[0].y == 1);
    assert_true(map->tufts[0].x == 2 && map->tufts[0].y == 0);
    assert_true(map->stones[0].x == 17 && map->stones[0].y == 13);
}

TEST(a_picture_has_its_own_size) {
    g_autofree SheepMap *map = read_map(CLEAN_PICTURE);
    assert_true(map->width == 3 && map->height == 2);
    assert_true(map->starts[0].x == 0 && map->starts[0].y == 0);
    assert_true(map->wolves[0].x == 2 && map->wolves[0].y == 1);
    assert_true(map->tufts[0].x == 2 && map->tufts[0].y == 0);
    assert_true(map->stones[0].x == 1 && map->stones[0].y == 1);
}

TEST(a_list_reads_the_same_however_it_is_saved) {
    const char *spellings[] = {
        "sau 800 50\nulv 50 50\ngress 100 0\nstein 850 650",
        "\xEF\xBB\xBFsau 800 50\r\nulv 50 50\r\ngress 100 0\r\nstein 850 650\r\n",
        "sau 800 50\rulv 50 50\rgress 100 0\rstein 850 650\r",
        "\n# bl\xE5tt\n\n  SAU  800 50  \n \nUlv 50 50 # here\nGRESS 100 0\nStein 850 650\n\n",
        "Testbane 1\n" CLEAN_LIST,
        "Sheep map 2, 2020\n\ntype;x;y\n" CLEAN_LIST,
        "####\n#S.*\n" CLEAN_LIST,
        "sheep 800 50\nWolf 50 50\ngrass 100 0\nstone 850 650\n",
        ",,\nsau,800,50,\nulv;50;50\n;;\ngress\t100\t0\nstein | 850 | 650\n",
        "\"sau\",\"800\",\"50\"\nulv: (50, 50)\n'gress' 100 0\nstein 850,650\n",
        "sau 800.0 50.00\nulv;50,0;50\ngress +100 -0\nstein 850,0 650,0\n",
        "sau\u00A0800\u00A050\nulv 50 50\u00A0\ngress 100 0\nstein 850 650\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        assert_reads_as(spellings[i], CLEAN_LIST);
}

TEST(a_picture_reads_the_same_however_it_is_saved) {
    const char *spellings[] = {
        "S.*\n.XW",
        "\xEF\xBB\xBFS.*\r\n.XW\r\n",
        "s.*\r.xw\r",
        "My map\nS.*\n.#W",
        "Sheep\n0 1 2\nS . *\n. # W # the wolf",
        "S\t.\t*\t\n.\tX\tW\t\n",
        "A;B;C\n\"S\";\".\";\"*\"\n.;X;W",
        "########\n# x.\n#S.*\n#\nS.* #\n.XW",
        "\n# sau 0 0\n\n  S.*  \n\t\n  .XW\t# the wolf\n\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        assert_reads_as(spellings[i], CLEAN_PICTURE);
}

static void assert_notes(const char *text, const char *expected) {
    g_autoptr(GString) notes = g_string_new("");
    g_free(sheep_map_read("f", text, strlen(text), notes, NULL));
    assert_string_equal(notes->str, expected);
}

TEST(a_hash_line_that_fits_the_picture_is_a_row) {
    const char *spellings[] = {
        "####\n#S*#\n####",
        "Pen\n# a pen\n##########\n####\n#S*# # here\n####",
        "# # # #\n# S * #\n# # # #",
        "####\nXS*X\n#XX#",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        assert_reads_as(spellings[i], "XXXX\nXS*X\nXXXX\n");
    assert_notes("# a pen\n" CLEAN_PICTURE, "");
    assert_notes("Pen\n####\n#S*#\n#.#",
                 "f:1: this line is left out as a title\n"
                 "f:2: this line is a row of the picture, and every # in its rows is a stone\n"
                 "f:4: this line is left out as a comment: a row has 4 cells, all of .*X#SW\n");
}

TEST(a_first_line_that_is_nearly_content_is_no_title) {
    const char *objects[] = {"gres 50 50",   "geit 0 0",    "gress 50",
                             "gress50 50",   "50 50 gress", "ulv",
                             "stien 100 50", "gress x 50",  "gras 3 4"};
    for (size_t i = 0; i < G_N_ELEMENTS(objects); i++) {
        g_autofree char *text = g_strconcat(objects[i], "\n" CLEAN_LIST, NULL);
        assert_refused(text, "1: ");
    }
    const char *rows[] = {"..o.", "oooo", "S--*", ". . G .", "..o.."};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *text = g_strconcat(rows[i], "\nS..*\n", NULL);
        assert_refused(text, "1: ");
    }
    assert_refused("S..*\nThe end", "2: ");
    assert_refused("One\nTwo\nThree\nFour\n" CLEAN_LIST, "4: ");
}

TEST(things_may_be_repeated_and_stacked) {
    g_autofree SheepMap *map = read_map("sau 0 0\nsau 0 0\ngress 50 50\ngress 50 50\nstein 50 50\n"
                                        "stein 50 50\nulv 50 50\nulv 50 50");
    assert_true(map->start_count == 2 && map->tuft_count == 2 && map->wolf_count == 2);
    assert_int_equal(map->stone_count, 1);
}

TEST(starts_beyond_the_last_seat_are_left_out) {
    assert_reads_as("SSSSSSSSSSSSSSSSSS", "SSSSSSSSSSSSSSSS..\n");
}

TEST(a_map_that_cannot_be_played_is_refused_with_line_and_cause) {
    assert_refused("", "1: no sheep");
    assert_refused("####\n#.*#\n",
                   "2: no sheep: the map is empty, or all its lines are # comments");
    assert_refused("ulv 0 0\ngress 50 0\n", "2: no sheep");
    assert_refused("..*\n.W.", "2: no sheep: the map needs an S");
    assert_refused("sau 0 0\r\n\r\nstein 0 0", "3: a sheep starts on a stone");
    assert_refused("stein 0 0\nsau 0 0", "2: a sheep starts on a stone");
    assert_refused("sau 0 0\nulv 0 0", "2: a sheep starts on a wolf");
    assert_refused("ulv 0 0\nsau 0 0", "2: a sheep starts on a wolf");
    assert_refused("sau 900 0", "1: x = 900 is off the board, where x is 0 to 850");
    assert_refused("sau 0 700", "1: y = 700 is off the board, where y is 0 to 650");
    assert_refused("sau -50 0", "1: x = -50 is off the board");
    assert_refused("sau 1e999 0", "1: x = inf is off the board");
    assert_refused("sau 3 4", "1: x = 3 is off the grid: positions are multiples of 50 pixels");
    assert_refused("sau 0 50.5", "1: y = 50.5 is off the grid");
}

TEST(a_line_that_cannot_be_read_is_refused_with_its_cause) {
    assert_refused("sau 0 0\ngeit 0 0", "2: \"geit\" is not sau, ulv, gress or stein");
    assert_refused("saau 0 0", "1: \"saau\" is not sau");
    assert_refused("type,y,x\nsau,0,50", "1: this header has y before x");
    assert_refused("sau 0", "1: a line is a word and two numbers");
    assert_refused("sau 0 0 0", "1: a line is a word and two numbers");
    assert_refused("sau,0,0,0,0", "1: a line is a word and two numbers");
    assert_refused("sau,0 0 0", "1: a line is a word and two numbers");
    assert_refused("sau 0 nan", "1: \"nan\" is not a number of pixels");
    assert_refused("sau 0x32 0", "1: \"0x32\" is not a number");
    assert_refused("sau 0 \033[2J", "1: \"?[2J\" is not a number");
    assert_refused("S..\n..", "2: this row has 2 cells, but the first has 3");
    assert_refused("S..\n.ø.", "2: \"ø\" in column 2 is none of");
    assert_refused("S. *\n.. W", "1: this row has a gap that could be ground");
    assert_refused("S,,*\nW,,*", "1: this row has a gap that could be ground");
    assert_refused("#######\n#  S  #\n#######", "2: this row has a gap that could be ground");
    assert_bytes_refused("\xFF\xFES\0.\0", 6, "1: this is not plain text; save the map as UTF-8");
}

TEST(each_limit_holds_and_one_more_is_refused) {
    assert_limit("S", ".", SHEEP_MAX_SIDE - 1, "1: this row has 65 cells; a picture is at most 64");
    assert_limit("S\n", ".\n", SHEEP_MAX_SIDE - 1, "65: a picture has at most 64 rows");
    assert_limit("S", "W", SHEEP_MAX_WOLVES, "1: a map has at most 8 wolves");
    assert_limit("sau 0 0\n", "gress 0 0\n", SHEEP_MAX_TUFTS, "4098: a map has at most 4096 tufts");
    assert_limit("S", "\n", SHEEP_MAX_MAP_BYTES - 1, "1: a map has at most 98304 bytes");
}

static void assert_all_can_be_reached(const SheepMap *map) {
    SheepField field;
    sheep_field_init(&field, map->width, map->height);
    for (int i = 0; i < map->stone_count; i++)
        field.blocked[sheep_field_cell(&field, map->stones[i].x, map->stones[i].y)] = true;
    int start = sheep_field_cell(&field, map->starts[0].x, map->starts[0].y);
    uint16_t distances[SHEEP_MAX_CELLS];
    sheep_field_distances(&field, &start, 1, distances);
    for (int cell = 0; cell < field.cell_count; cell++)
        assert_true(field.blocked[cell] || distances[cell] != SHEEP_NO_PATH);
}

TEST(built_in_maps_are_connected_and_the_same_from_left_and_right) {
    int count = 0;
    for (; count != sheep_atlas_find("random"); count++) {
        g_autofree char *text = sheep_atlas_text(count, 1, NULL);
        g_autofree SheepMap *map = read_map(text);
        assert_true(map->start_count >= 4 && map->tuft_count >= 20);
        assert_all_can_be_reached(map);
        g_autofree char *picture = sheep_map_text(map);
        // An even width has no middle column for a lone wolf.
        if (map->width % 2 == 0)
            g_strdelimit(picture, "W", '.');
        for (const char *row = picture; *row; row += map->width + 1)
            for (int x = 0; x < map->width; x++)
                assert_int_equal(row[x], row[map->width - 1 - x]);
    }
    assert_true(count >= 8);
}

TEST(random_maps_are_playable_fair_and_follow_the_seed) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint64_t number = 0; number < 300; number++) {
        Seed seed = seed_derive(&(Seed){{0}}, "test", number);
        char *text = sheep_atlas_text(sheep_atlas_find("random"), 1, &seed);
        g_autofree char *again = sheep_atlas_text(sheep_atlas_find("random"), 1, &seed);
        assert_string_equal(text, again);
        assert_true(g_hash_table_add(seen, text));
        g_autofree SheepMap *map = read_map(text);
        assert_true(map->width == 18 && map->height == 14 && map->wolf_count == 1);
        assert_true(map->start_count == 2 && map->tuft_count >= 24);
        assert_all_can_be_reached(map);
        g_autofree char *turned = g_strreverse(g_strchomp(g_strdelimit(g_strdup(text), "W", '.')));
        assert_string_equal(turned, g_strchomp(g_strdelimit(again, "W", '.')));
    }
}

static void assert_resolves(const char *given, const char *name, const char *start) {
    g_autoptr(Settings) settings = settings_new(&sheep_game);
    if (given)
        assert_true(settings_set(settings, "map", given, NULL));
    assert_true(settings_resolve(settings, 1, &(Seed){{1}}, NULL));
    g_autofree char *text = g_strdup(settings_text(settings, "map"));
    assert_true(g_str_has_prefix(text, start) && strchr(text, '\n'));
    assert_true(settings_resolve(settings, 1, &(Seed){{2}}, NULL));
    assert_string_equal(settings_text(settings, "map"), text);
    assert_string_equal(settings_text(settings, "map_name"), name);
}

TEST(resolving_turns_a_name_into_text_once_and_for_all) {
    assert_resolves(NULL, "meadow", "S....");
    assert_resolves("MAZE", "maze", "S...*");
    assert_resolves("random", "random", "");
    assert_resolves("s*w", "custom", "S*W\n");
}

TEST(an_unknown_name_is_refused_with_the_known_ones) {
    g_autoptr(Settings) settings = settings_new(&sheep_game);
    g_autoptr(GError) error = NULL;
    assert_true(settings_set(settings, "map", "medow", NULL));
    assert_false(settings_check(settings, &error));
    assert_non_null(strstr(error->message, "no built-in map called 'medow'. Built in are meadow,"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_object_list_is_in_pixels_on_an_18_by_14_board),
        cmocka_unit_test(a_picture_has_its_own_size),
        cmocka_unit_test(a_list_reads_the_same_however_it_is_saved),
        cmocka_unit_test(a_picture_reads_the_same_however_it_is_saved),
        cmocka_unit_test(a_hash_line_that_fits_the_picture_is_a_row),
        cmocka_unit_test(a_first_line_that_is_nearly_content_is_no_title),
        cmocka_unit_test(things_may_be_repeated_and_stacked),
        cmocka_unit_test(starts_beyond_the_last_seat_are_left_out),
        cmocka_unit_test(a_map_that_cannot_be_played_is_refused_with_line_and_cause),
        cmocka_unit_test(a_line_that_cannot_be_read_is_refused_with_its_cause),
        cmocka_unit_test(each_limit_holds_and_one_more_is_refused),
        cmocka_unit_test(built_in_maps_are_connected_and_the_same_from_left_and_right),
        cmocka_unit_test(random_maps_are_playable_fair_and_follow_the_seed),
        cmocka_unit_test(resolving_turns_a_name_into_text_once_and_for_all),
        cmocka_unit_test(an_unknown_name_is_refused_with_the_known_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
