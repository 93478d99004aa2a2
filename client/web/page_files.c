#include "client/web/page_files.h"

#include "common/base/embed.h"
#include "common/connect/connector.h"
#include "common/viewer/viewer.h"

EMBED(web_index_html, "client/web/page/index.html");
EMBED(web_page_css, "client/web/page/page.css");
EMBED(web_match_css, "client/web/page/match.css");
EMBED(web_tournament_css, "client/web/page/tournament.css");
EMBED(web_connection_js, "client/web/page/connection.js");
EMBED(web_widgets_js, "client/web/page/widgets.js");
EMBED(web_door_js, "client/web/page/door.js");
EMBED(web_lobby_js, "client/web/page/lobby.js");
EMBED(web_chat_js, "client/web/page/chat.js");
EMBED(web_room_js, "client/web/page/room.js");
EMBED(web_room_css, "client/web/page/room.css");
EMBED(web_waiting_room_js, "client/web/page/waiting_room.js");
EMBED(web_table_notice_js, "client/web/page/table_notice.js");
EMBED(web_setup_js, "client/web/page/setup.js");
EMBED(web_steering_js, "client/web/page/steering.js");
EMBED(web_table_js, "client/web/page/table.js");
EMBED(web_tabs_js, "client/web/page/tabs.js");
EMBED(web_code_form_js, "client/web/page/code_form.js");
EMBED(web_history_js, "client/web/page/history.js");
EMBED(web_linger_js, "client/web/page/linger.js");
EMBED(web_result_js, "client/web/page/result.js");
EMBED(web_match_keys_js, "client/web/page/match_keys.js");
EMBED(web_match_panel_js, "client/web/page/match_panel.js");
EMBED(web_match_js, "client/web/page/match.js");
EMBED(web_tournament_board_js, "client/web/page/tournament_board.js");
EMBED(web_tournament_js, "client/web/page/tournament.js");
EMBED(web_tournament_lobby_js, "client/web/page/tournament_lobby.js");
EMBED(web_projector_js, "client/web/page/projector.js");
EMBED(web_main_js, "client/web/page/main.js");

static const char *const SCRIPTS[] = {
    web_connection_js,   web_widgets_js,
    web_door_js,         web_lobby_js,
    web_setup_js,        web_chat_js,
    web_room_js,         web_waiting_room_js,
    web_table_notice_js, web_steering_js,
    web_table_js,        web_tabs_js,
    web_code_form_js,    web_history_js,
    web_linger_js,       web_result_js,
    web_match_keys_js,   web_match_panel_js,
    web_match_js,        web_tournament_board_js,
    web_tournament_js,   web_tournament_lobby_js,
    web_projector_js,    web_main_js,
};

static GString *compose_script(void) {
    GString *script = g_string_new("");
    viewer_append_script(script);
    for (size_t i = 0; i < G_N_ELEMENTS(SCRIPTS); i++)
        g_string_append(script, SCRIPTS[i]);
    return script;
}

static GString *compose_style(void) {
    GString *style = g_string_new("");
    viewer_append_style(style);
    g_string_append(style, web_page_css);
    g_string_append(style, web_match_css);
    g_string_append(style, web_room_css);
    return g_string_append(style, web_tournament_css);
}

void page_files_add(Site *site, const TlsIdentity *identity) {
    site_add_file(site, "/", "text/html; charset=utf-8", g_string_new(web_index_html));
    site_add_file(site, "/icon.svg", "image/svg+xml", viewer_icon());
    site_add_file(site, "/page.js", "text/javascript; charset=utf-8", compose_script());
    site_add_file(site, "/page.css", "text/css; charset=utf-8", compose_style());
    connector_add_to_site(site, identity);
}
