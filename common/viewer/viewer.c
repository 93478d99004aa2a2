#include "common/viewer/viewer.h"

#include "common/base/embed.h"

EMBED(viewer_dom_js, "common/viewer/dom.js");
EMBED(viewer_stage_js, "common/viewer/stage.js");
EMBED(viewer_player_js, "common/viewer/player.js");
EMBED(viewer_rps_js, "common/viewer/rps.js");
EMBED(viewer_pigtail_js, "common/viewer/pigtail.js");
EMBED(viewer_reverse_js, "common/viewer/reverse.js");
EMBED(viewer_sheep_art_js, "common/viewer/sheep_art.js");
EMBED(viewer_sheep_field_js, "common/viewer/sheep_field.js");
EMBED(viewer_sheep_js, "common/viewer/sheep.js");
EMBED(viewer_theme_css, "common/viewer/theme.css");
EMBED(viewer_games_css, "common/viewer/games.css");

static const char *const SCRIPTS[] = {
    viewer_dom_js,       viewer_stage_js,       viewer_player_js,
    viewer_rps_js,       viewer_pigtail_js,     viewer_reverse_js,
    viewer_sheep_art_js, viewer_sheep_field_js, viewer_sheep_js,
};

void viewer_append_script(GString *out) {
    for (size_t i = 0; i < G_N_ELEMENTS(SCRIPTS); i++)
        g_string_append(out, SCRIPTS[i]);
}

void viewer_append_style(GString *out) {
    g_string_append(out, viewer_theme_css);
    g_string_append(out, viewer_games_css);
}
