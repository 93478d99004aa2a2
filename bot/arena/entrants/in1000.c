#include "bot/arena/entrants/in1000.h"

#include <string.h>

#include "common/games/sheep/map.h"

#define BRAIN_FILE "sauehjerne.py"

static bool holds(const char *folder, const char *file) {
    g_autofree char *path = g_build_filename(folder, file, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

bool in1000_is_project(const char *folder) {
    return holds(folder, BRAIN_FILE) && (holds(folder, "sau.py") || holds(folder, "spillbrett.py"));
}

void in1000_warn_of_several_brains(Entrant *entrant) {
    int brains = 0;
    for (const char *const *file = bot_files(entrant->bot); file && *file; file++) {
        g_autofree char *name = g_path_get_basename(*file);
        brains += g_ascii_strcasecmp(name, BRAIN_FILE) == 0;
    }
    if (brains > 1 && bot_kind(entrant->bot) == BOT_COURSE_BRAIN)
        contest_warn(entrant->warnings,
                     "Its folder holds %d files called " BRAIN_FILE
                     ", and only the one nearest the top plays. If they are different students', "
                     "name the folder that holds their folders.",
                     brains);
}

static bool has_course_size(const ContestMap *contest_map) {
    g_autoptr(Settings) resolved = settings_copy(contest_map->settings);
    settings_resolve(resolved, &(Seed){{0}}, NULL);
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
