#include "bot/arena/league/page/league_pages.h"

#include "common/base/embed.h"
#include "common/viewer/viewer.h"

EMBED(editor_codemirror_js, "/usr/share/javascript/codemirror/lib/codemirror.js");
EMBED(editor_python_js, "/usr/share/javascript/codemirror/mode/python/python.js");
EMBED(editor_javascript_js, "/usr/share/javascript/codemirror/mode/javascript/javascript.js");
EMBED(editor_clike_js, "/usr/share/javascript/codemirror/mode/clike/clike.js");
EMBED(editor_matchbrackets_js, "/usr/share/javascript/codemirror/addon/edit/matchbrackets.js");
EMBED(editor_comment_js, "/usr/share/javascript/codemirror/addon/comment/comment.js");
EMBED(editor_codemirror_css, "/usr/share/javascript/codemirror/lib/codemirror.css");

EMBED(manual_rules_md, "docs/rules.md");
EMBED(manual_bots_md, "docs/bots.md");

EMBED(league_index_html, "bot/arena/league/page/index.html");

static const char *const SCRIPTS[] = {NULL};
static const char *const STYLES[] = {editor_codemirror_css, NULL};
static const char *const EDITOR_SCRIPTS[] = {editor_codemirror_js,
                                             editor_python_js,
                                             editor_javascript_js,
                                             editor_clike_js,
                                             editor_matchbrackets_js,
                                             editor_comment_js,
                                             NULL};

// The script tells these apart by the address and the token.
static const char *const PAGES[] = {"/", "/teacher", "/board"};

static GString *append_all(GString *out, const char *const *texts) {
    for (; *texts; texts++)
        g_string_append(out, *texts);
    return out;
}

void league_pages_add(Site *site) {
    static const char SCRIPT[] = "text/javascript; charset=utf-8";
    static const char MARKDOWN[] = "text/markdown; charset=utf-8";
    GString *script = g_string_new(""), *style = g_string_new("");
    viewer_append_script(script);
    viewer_append_style(style);
    for (size_t i = 0; i < G_N_ELEMENTS(PAGES); i++)
        site_add_file(site, PAGES[i], "text/html; charset=utf-8", g_string_new(league_index_html));
    site_add_file(site, "/icon.svg", "image/svg+xml", viewer_icon());
    site_add_file(site, "/page.css", "text/css; charset=utf-8", append_all(style, STYLES));
    site_add_file(site, "/page.js", SCRIPT, append_all(script, SCRIPTS));
    site_add_file(site, "/codemirror.js", SCRIPT, append_all(g_string_new(""), EDITOR_SCRIPTS));
    site_add_file(site, "/manual/rules.md", MARKDOWN, g_string_new(manual_rules_md));
    site_add_file(site, "/manual/bots.md", MARKDOWN, g_string_new(manual_bots_md));
}
