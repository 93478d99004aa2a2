#include "bot/arena/entrants/hand_in.h"

#include <string.h>

#include "bot/arena/entrants/in1000.h"
#include "bot/arena/entrants/listing.h"
#include "bot/runtime/source/bot_folder.h"
#include "bot/runtime/source/limits.h"
#include "common/base/file.h"

static bool has_run_file(const char *folder) {
    g_autofree char *run = g_build_filename(folder, "run", NULL);
    return g_file_test(run, G_FILE_TEST_IS_REGULAR);
}

// NULL also for a Python file that reads no JSON lines: it is there for another file to import.
static Bot *open_program(const char *path, const Game *game) {
    g_autoptr(Bot) bot = bot_open(path, game, NULL);
    g_autofree char *source =
        bot && bot_kind(bot) == BOT_PYTHON ? file_read(path, SNIFFED_BYTES, NULL, NULL) : NULL;
    bool is_module = source && !strstr(source, "stdin") && !strstr(source, "json.loads");
    return is_module ? NULL : g_steal_pointer(&bot);
}

bool hand_in_is_single(const char *folder, const GPtrArray *paths, bool among_others) {
    g_autoptr(Bot) whole = bot_open(folder, NULL, NULL);
    if (!whole || has_run_file(folder) || in1000_is_project(folder))
        return whole != NULL;
    int brains = 0, others = 0;
    for (guint index = 0; index < paths->len; index++) {
        const char *path = paths->pdata[index];
        g_autoptr(Bot) bot = listing_is_clutter(path) ? NULL : open_program(path, NULL);
        if (bot && !bot_files(bot) && bot_kind(bot) == BOT_COURSE_BRAIN)
            brains++;
        else if (bot)
            others++;
    }
    return brains + others == 1 && (brains == 1 || among_others);
}

static GStrv list_files(const char *folder) {
    g_autofree char *excess = NULL;
    return bot_folder_list(folder, &excess);
}

Bot *hand_in_only_program(const char *folder, const Game *game) {
    g_auto(GStrv) files = list_files(folder);
    g_autoptr(Bot) found = NULL;
    for (char **file = files; *file; file++) {
        g_autofree char *path = g_build_filename(folder, *file, NULL);
        g_autoptr(Bot) bot = listing_is_clutter(path) ? NULL : open_program(path, game);
        if (bot && found)
            return NULL;
        if (bot)
            found = g_steal_pointer(&bot);
    }
    return g_steal_pointer(&found);
}

static bool is_archive(const char *path) {
    return g_regex_match_simple("\\.(zip|7z|rar|tar|tgz|gz|xz|bz2)$", path,
                                G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

bool hand_in_is_packed(const char *path) {
    g_auto(GStrv) files = list_files(path);
    for (char **file = files; *file; file++)
        if (is_archive(*file))
            return true;
    return is_archive(path);
}
