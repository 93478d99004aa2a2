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
EMBED(league_editor_css, "bot/arena/league/page/editor.css");
EMBED(league_league_css, "bot/arena/league/page/league.css");
EMBED(league_projector_css, "bot/arena/league/page/projector.css");
EMBED(league_workshop_css, "bot/arena/league/page/workshop.css");
EMBED(league_api_js, "bot/arena/league/page/api.js");
EMBED(league_curve_js, "bot/arena/league/page/curve.js");
EMBED(league_door_js, "bot/arena/league/page/door.js");
EMBED(league_editor_js, "bot/arena/league/page/editor.js");
EMBED(league_frame_js, "bot/arena/league/page/frame.js");
EMBED(league_game_view_js, "bot/arena/league/page/game_view.js");
EMBED(league_leaderboard_js, "bot/arena/league/page/leaderboard.js");
EMBED(league_live_js, "bot/arena/league/page/live.js");
EMBED(league_main_js, "bot/arena/league/page/main.js");
EMBED(league_parts_js, "bot/arena/league/page/parts.js");
EMBED(league_projector_js, "bot/arena/league/page/projector.js");
EMBED(league_times_js, "bot/arena/league/page/times.js");
EMBED(league_versions_js, "bot/arena/league/page/versions.js");
EMBED(league_comparison_js, "bot/arena/league/page/student/comparison.js");
EMBED(league_draft_js, "bot/arena/league/page/student/draft.js");
EMBED(league_dropping_js, "bot/arena/league/page/student/dropping.js");
EMBED(league_earlier_drafts_js, "bot/arena/league/page/student/earlier_drafts.js");
EMBED(league_guide_js, "bot/arena/league/page/student/guide.js");
EMBED(league_history_js, "bot/arena/league/page/student/history.js");
EMBED(league_markdown_js, "bot/arena/league/page/student/markdown.js");
EMBED(league_project_js, "bot/arena/league/page/student/project.js");
EMBED(league_receipt_js, "bot/arena/league/page/student/receipt.js");
EMBED(league_setup_js, "bot/arena/league/page/student/setup.js");
EMBED(league_student_js, "bot/arena/league/page/student/student.js");
EMBED(league_workshop_js, "bot/arena/league/page/student/workshop.js");
EMBED(league_actions_js, "bot/arena/league/page/teacher/actions.js");
EMBED(league_class_tab_js, "bot/arena/league/page/teacher/class_tab.js");
EMBED(league_student_tab_js, "bot/arena/league/page/teacher/student_tab.js");
EMBED(league_teacher_js, "bot/arena/league/page/teacher/teacher.js");

static const char *const SCRIPTS[] = {
    league_api_js,         league_curve_js,          league_door_js,
    league_editor_js,      league_frame_js,          league_game_view_js,
    league_leaderboard_js, league_live_js,           league_main_js,
    league_parts_js,       league_projector_js,      league_times_js,
    league_versions_js,    league_comparison_js,     league_draft_js,
    league_dropping_js,    league_earlier_drafts_js, league_guide_js,
    league_history_js,     league_markdown_js,       league_project_js,
    league_receipt_js,     league_setup_js,          league_student_js,
    league_workshop_js,    league_actions_js,        league_class_tab_js,
    league_student_tab_js, league_teacher_js,        NULL};
static const char *const STYLES[] = {editor_codemirror_css, league_editor_css,   league_league_css,
                                     league_projector_css,  league_workshop_css, NULL};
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
