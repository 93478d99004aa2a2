#include "bot/arena/entrants/in1000.h"

#include <string.h>

#include "common/games/sheep/map.h"

static bool holds(const char *folder, const char *file) {
    g_autofree char *path = g_build_filename(folder, file, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

bool in1000_is_project(const char *folder) {
    return holds(folder, IN1000_BRAIN_FILE) &&
           (holds(folder, "sau.py") || holds(folder, "spillbrett.py"));
}

bool in1000_is_course_file(const char *stem) {
    static const char *const stems[] = {"sau",        "ulv",          "gress", "stein",
                                        "spillbrett", "hovedprogram", NULL};
    return g_strv_contains(stems, stem);
}

static bool has_course_size(const ContestMap *contest_map) {
    g_autoptr(Settings) resolved = settings_copy(contest_map->settings);
    settings_resolve(resolved, 1, &(Seed){{0}}, NULL);
    const char *text = settings_text(resolved, "map");
    g_autofree SheepMap *map = sheep_map_read("", text, strlen(text), NULL, NULL);
    return !map || (map->width == SHEEP_LIST_WIDTH && map->height == SHEEP_LIST_HEIGHT);
}

void in1000_warn_of_maps(Contest *contest) {
    int brains = 0;
    for (int index = 0; index < (int)contest->entrants->len; index++)
        brains += bot_kind(contest_entrant(contest, index)->bot) == BOT_COURSE_BRAIN;
    g_autoptr(GString) odd_maps = g_string_new("");
    for (int index = 0; brains > 0 && index < (int)contest->maps->len; index++)
        if (!has_course_size(contest_map(contest, index)))
            g_string_append_printf(odd_maps, "%s%s", odd_maps->len ? ", " : "",
                                   contest_map(contest, index)->name);
    if (odd_maps->len > 0)
        contest_warn(contest->warnings,
                     "Course brains (%d here) assume an 18x14 map, and may play badly on: %s.",
                     brains, odd_maps->str);
}
