#include "common/brain/course_module.h"

#include <glib.h>

#include "common/base/embed.h"

EMBED(course_board_py, "common/brain/course_board.py");
EMBED(course_state_py, "common/brain/course_state.py");
EMBED(course_graphics_py, "common/brain/course_graphics.py");
EMBED(course_source_py, "common/brain/course_source.py");
EMBED(course_study_py, "common/brain/course_study.py");
EMBED(course_folder_py, "common/brain/course_folder.py");
EMBED(course_import_py, "common/brain/course_import.py");
EMBED(course_mirror_py, "common/brain/course_mirror.py");
EMBED(course_own_board_py, "common/brain/course_own_board.py");
EMBED(course_game_py, "common/brain/course_game.py");
EMBED(course_brain_py, "common/brain/course_brain.py");

static char *join_files(void) {
    g_autofree char *joined =
        g_strjoin("\n\n", course_board_py, course_state_py, course_graphics_py, course_source_py,
                  course_study_py, course_folder_py, course_import_py, course_mirror_py,
                  course_own_board_py, course_game_py, course_brain_py, NULL);
    g_autoptr(GRegex) imports =
        g_regex_new("^ *from (course_\\w+|__future__) import .*\n", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *body = g_regex_replace_literal(imports, joined, -1, 0, "", 0, NULL);
    return g_strconcat("from __future__ import annotations\n", body, NULL);
}

const char *course_module_text(void) {
    static char *text;
    if (!text)
        text = join_files();
    return text;
}
