#include "common/viewer/viewer.h"

#include "common/base/embed.h"
#include "game_list.h"

EMBED(viewer_dom_js, "common/viewer/dom.js");
EMBED(viewer_stage_js, "common/viewer/stage.js");
EMBED(viewer_player_js, "common/viewer/player.js");
EMBED(viewer_theme_css, "common/viewer/theme.css");
EMBED(viewer_stage_css, "common/viewer/stage.css");

#define EMBED_FILE(name, path) EMBED(name, path);
EACH_GAME_SCRIPT(EMBED_FILE)
EACH_GAME_STYLE(EMBED_FILE)

#define LIST_FILE(name, path) name,
static const char *const SCRIPTS[] = {viewer_dom_js, viewer_stage_js, viewer_player_js,
                                      EACH_GAME_SCRIPT(LIST_FILE)};
static const char *const STYLES[] = {viewer_theme_css, viewer_stage_css,
                                     EACH_GAME_STYLE(LIST_FILE)};

void viewer_append_script(GString *out) {
    for (size_t i = 0; i < G_N_ELEMENTS(SCRIPTS); i++)
        g_string_append(out, SCRIPTS[i]);
}

void viewer_append_style(GString *out) {
    for (size_t i = 0; i < G_N_ELEMENTS(STYLES); i++)
        g_string_append(out, STYLES[i]);
}
