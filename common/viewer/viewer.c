#include "common/viewer/viewer.h"

#include "common/base/embed.h"
#include "game_list.h"

EMBED(viewer_icon_svg, "common/viewer/icon.svg");
EMBED(viewer_dom_js, "common/viewer/dom.js");
EMBED(viewer_stage_js, "common/viewer/stage.js");
EMBED(viewer_player_js, "common/viewer/player.js");
EMBED(viewer_review_js, "common/viewer/review.js");
EMBED(viewer_review_css, "common/viewer/review.css");
EMBED(viewer_film_js, "common/viewer/film.js");
EMBED(viewer_widgets_js, "common/viewer/widgets.js");
EMBED(viewer_widgets_css, "common/viewer/widgets.css");
EMBED(viewer_theme_css, "common/viewer/theme.css");
EMBED(viewer_stage_css, "common/viewer/stage.css");

#define EMBED_FILE(name, path) EMBED(name, path);
EACH_GAME_SCRIPT(EMBED_FILE)
EACH_GAME_STYLE(EMBED_FILE)

#define LIST_FILE(name, path) name,
static const char *const SCRIPTS[] = {
    viewer_dom_js,  viewer_stage_js,   viewer_player_js,           viewer_review_js,
    viewer_film_js, viewer_widgets_js, EACH_GAME_SCRIPT(LIST_FILE)};
static const char *const STYLES[] = {viewer_theme_css, viewer_widgets_css, viewer_stage_css,
                                     viewer_review_css, EACH_GAME_STYLE(LIST_FILE)};

void viewer_append_script(GString *out) {
    for (size_t i = 0; i < G_N_ELEMENTS(SCRIPTS); i++)
        g_string_append(out, SCRIPTS[i]);
}

void viewer_append_style(GString *out) {
    for (size_t i = 0; i < G_N_ELEMENTS(STYLES); i++)
        g_string_append(out, STYLES[i]);
}

GString *viewer_icon(void) {
    return g_string_new(viewer_icon_svg);
}
