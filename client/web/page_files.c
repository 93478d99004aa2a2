#include "client/web/page_files.h"

#include <sodium.h>
#include <stdbool.h>

#include "common/base/embed.h"
#include "common/base/message_json.h"
#include "common/brain/course_module.h"
#include "common/viewer/viewer.h"

EMBED(web_index_html, "client/web/page/index.html");
EMBED(web_page_css, "client/web/page/page.css");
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
EMBED(web_match_js, "client/web/page/match.js");
EMBED(web_tournament_board_js, "client/web/page/tournament_board.js");
EMBED(web_tournament_js, "client/web/page/tournament.js");
EMBED(web_tournament_lobby_js, "client/web/page/tournament_lobby.js");
EMBED(web_projector_js, "client/web/page/projector.js");
EMBED(web_main_js, "client/web/page/main.js");
EMBED(web_connect_py, "client/web/connect/parlor_connect.py");
EMBED(web_connect_basics_py, "client/web/connect/connect_basics.py");
EMBED(web_connect_explain_py, "client/web/connect/connect_explain.py");
EMBED(web_connect_finder_py, "client/web/connect/connect_finder.py");
EMBED(web_connect_tls_py, "client/web/connect/connect_tls.py");
EMBED(web_connect_gateway_py, "client/web/connect/connect_gateway.py");
EMBED(web_connect_program_py, "client/web/connect/connect_program.py");
EMBED(web_connect_seat_py, "client/web/connect/connect_seat.py");
EMBED(web_connect_tournament_py, "client/web/connect/connect_tournament.py");

static const char *const SCRIPTS[] = {
    web_connection_js,
    web_widgets_js,
    web_door_js,
    web_lobby_js,
    web_setup_js,
    web_chat_js,
    web_room_js,
    web_waiting_room_js,
    web_table_notice_js,
    web_steering_js,
    web_table_js,
    web_match_js,
    web_tournament_board_js,
    web_tournament_js,
    web_tournament_lobby_js,
    web_projector_js,
    web_main_js,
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
    g_string_append(style, web_room_css);
    return g_string_append(style, web_tournament_css);
}

// The module goes in as a text, line by line, so that it can still be read.
static char *quote_course_brain(void) {
    GString *module = g_string_new("COURSE_BRAIN_SOURCE = (\n");
    g_auto(GStrv) lines = g_strsplit(course_module_text(), "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *whole = g_strconcat(*line, "\n", NULL);
        g_string_append(module, "    ");
        message_json_append_text(whole, module);
        g_string_append_c(module, '\n');
    }
    return g_string_free(g_string_append_c(module, ')'), false);
}

static char *replace_own_imports(const char *source, const char *replacement) {
    g_autoptr(GRegex) imports = g_regex_new("(^from connect_.*\n)+", G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(imports, source, -1, 0, replacement, 0, NULL);
}

// One file: its modules stand where it imports them.
static GString *compose_connector(const TlsIdentity *identity) {
    g_autofree char *joined =
        g_strjoin("\n\n", web_connect_basics_py, web_connect_explain_py, web_connect_finder_py,
                  web_connect_tls_py, web_connect_gateway_py, web_connect_program_py,
                  web_connect_seat_py, web_connect_tournament_py, NULL);
    g_autofree char *modules = replace_own_imports(joined, "");
    g_autofree char *whole = replace_own_imports(web_connect_py, modules);
    g_autofree char *course_brain = quote_course_brain();
    GString *connector = g_string_new(whole);
    g_string_replace(connector, "COURSE_BRAIN_SOURCE = \"\"", course_brain, 1);
    char digits[FINGERPRINT_DIGITS + 1] = "";
    if (identity)
        sodium_bin2hex(digits, sizeof digits, identity->fingerprint.certificate, FINGERPRINT_BYTES);
    g_autofree char *known = g_strdup_printf("GATEWAY_CERTIFICATE = \"%s\"", digits);
    g_string_replace(connector, "GATEWAY_CERTIFICATE = \"\"", known, 1);
    return connector;
}

void page_files_add(Site *site, const TlsIdentity *identity) {
    site_add_file(site, "/", "text/html; charset=utf-8", g_string_new(web_index_html));
    site_add_file(site, "/icon.svg", "image/svg+xml", viewer_icon());
    site_add_file(site, "/page.js", "text/javascript; charset=utf-8", compose_script());
    site_add_file(site, "/page.css", "text/css; charset=utf-8", compose_style());
    site_add_file(site, "/parlor_connect.py", "text/x-python; charset=utf-8",
                  compose_connector(identity));
}
