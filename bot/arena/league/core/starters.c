#include "bot/arena/league/core/starters.h"

#include "bot/runtime/source/language.h"
#include "common/base/embed.h"

EMBED(starter_course_brain, "bot/starters/sauehjerne.py");
EMBED(starter_py, "bot/starters/starter.py");
EMBED(starter_js, "bot/starters/starter.js");
EMBED(starter_c, "bot/starters/starter.c");
EMBED(starter_cpp, "bot/starters/starter.cpp");
EMBED(starter_java, "bot/starters/Starter.java");

static const struct {
    const char *path, *text;
    const char *only_game;
} starters[] = {
    {"sauehjerne.py", starter_course_brain, "sheep"},
    {"starter.py", starter_py, NULL},
    {"starter.js", starter_js, NULL},
    {"starter.c", starter_c, NULL},
    {"starter.cpp", starter_cpp, NULL},
    {"Starter.java", starter_java, NULL},
};

static bool is_installed(const LanguageStep *step) {
    g_autofree char *path = step->program ? g_find_program_in_path(step->program) : NULL;
    return path || !step->program;
}

json_t *starters_describe(const Game *game) {
    json_t *list = json_array();
    for (size_t index = 0; index < G_N_ELEMENTS(starters); index++) {
        const Language *language = language_of(starters[index].path);
        const char *only_game = starters[index].only_game;
        if ((!only_game || g_str_equal(only_game, game->name)) &&
            is_installed(&language->compile) && is_installed(&language->run))
            json_array_append_new(list, json_pack("{ss ss}", "path", starters[index].path, "text",
                                                  starters[index].text));
    }
    return list;
}
