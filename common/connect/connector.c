#include "common/connect/connector.h"

#include <sodium.h>

#include "common/base/embed.h"
#include "common/base/message_json.h"
#include "common/brain/course_module.h"

EMBED(connect_main_py, "common/connect/parlor_connect.py");
EMBED(connect_basics_py, "common/connect/connect_basics.py");
EMBED(connect_explain_py, "common/connect/connect_explain.py");
EMBED(connect_finder_py, "common/connect/connect_finder.py");
EMBED(connect_tls_py, "common/connect/connect_tls.py");
EMBED(connect_gateway_py, "common/connect/connect_gateway.py");
EMBED(connect_league_py, "common/connect/connect_league.py");
EMBED(connect_program_py, "common/connect/connect_program.py");
EMBED(connect_seat_py, "common/connect/connect_seat.py");
EMBED(connect_tournament_py, "common/connect/connect_tournament.py");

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
static GString *compose(const TlsIdentity *identity) {
    g_autofree char *joined =
        g_strjoin("\n\n", connect_basics_py, connect_explain_py, connect_finder_py, connect_tls_py,
                  connect_gateway_py, connect_league_py, connect_program_py, connect_seat_py,
                  connect_tournament_py, NULL);
    g_autofree char *modules = replace_own_imports(joined, "");
    g_autofree char *whole = replace_own_imports(connect_main_py, modules);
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

void connector_add_to_site(Site *site, const TlsIdentity *identity) {
    site_add_file(site, "/parlor_connect.py", "text/x-python; charset=utf-8", compose(identity));
}
