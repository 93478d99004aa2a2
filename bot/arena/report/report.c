#include "bot/arena/report/report.h"

#include <string.h>

#include "bot/arena/folder/out_folder.h"
#include "bot/arena/report/limits.h"
#include "bot/arena/report/page_data.h"
#include "bot/arena/report/playback.h"
#include "bot/arena/report/script.h"
#include "common/base/embed.h"
#include "common/viewer/viewer.h"

EMBED(report_head_html, "bot/arena/report/head.html");
EMBED(report_css, "bot/arena/report/report.css");
EMBED(report_film_js, "bot/arena/report/film.js");
EMBED(report_tables_js, "bot/arena/report/tables.js");
EMBED(report_game_lists_js, "bot/arena/report/game_lists.js");
EMBED(report_replay_js, "bot/arena/report/replay.js");
EMBED(report_reviews_js, "bot/arena/report/reviews.js");
EMBED(report_js, "bot/arena/report/report.js");

#define MAIN_PAGE "report.html"
#define PAGE_PATH "entrants/%s"

static const char PAGE_MARK[] = "<meta name=\"generator\" content=\"parlor-arena\">";

static void tell_progress(const Report *report, size_t done) {
    if (report->progress)
        report->progress(report->context, done, report->game_count + report->entrant_count);
}

static bool write_page(OwnFiles *folder, const char *name, const GString *data, GError **error) {
    g_autoptr(GString) page = g_string_new(report_head_html);
    g_string_append_printf(page, "%s\n<style>\n", PAGE_MARK);
    viewer_append_style(page);
    g_string_append_printf(page, "%s</style>\n<body>\n<script>\n", report_css);
    viewer_append_script(page);
    g_string_append_printf(page, "%s%s%s%s%s%s</script>\n", report_film_js, report_tables_js,
                           report_game_lists_js, report_replay_js, report_reviews_js, report_js);
    script_append_element(data, page);
    return own_files_write(folder, name, page->str, page->len, error);
}

// A name that had to be changed to suit a file system gets a hash, which keeps it unique.
char *report_page_name(const char *entrant) {
    g_autofree char *valid = g_utf8_make_valid(entrant ? entrant : "", -1);
    GString *name = g_string_new("");
    const char *at = valid;
    for (int length = 0; *at && length < MAX_PAGE_NAME_CHARACTERS; length++) {
        gunichar character = g_utf8_get_char(at);
        bool harmless = g_unichar_isalnum(character) || (length && strchr(" -", *at));
        g_string_append_unichar(name, harmless ? character : '_');
        at = g_utf8_next_char(at);
    }
    if (g_strcmp0(name->str, entrant) != 0) {
        g_autofree char *hash =
            g_compute_checksum_for_string(G_CHECKSUM_SHA256, entrant ? entrant : "", -1);
        g_string_append_printf(name, ".%.8s", hash);
    }
    return g_string_free(g_string_append(name, ".html"), false);
}

static bool append_own_playbacks(const Report *report, const ReportFiles *files, OwnFiles *folder,
                                 const GArray *appearances, GString *out, GError **error) {
    for (guint i = 0; i < appearances->len; i++) {
        Appearance own = g_array_index(appearances, Appearance, i);
        if (own.is_handed_back &&
            !playback_append_for_seat(own_files_folder(folder), files->playbacks->pdata[own.game],
                                      own.seat, out, error))
            return false;
        if (own.is_worst)
            playback_append_review(own_files_folder(folder), files->playbacks->pdata[own.game],
                                   &report->games[own.game], own.seat, out);
    }
    return true;
}

static bool write_entrant_pages(const Report *report, const ReportFiles *files,
                                const GPtrArray *appearances, OwnFiles *folder, GError **error) {
    for (size_t i = 0; i < report->entrant_count; i++) {
        g_ptr_array_add(files->pages, report_page_name(report->entrants[i].name));
        g_autofree char *name = g_strdup_printf(PAGE_PATH, (char *)files->pages->pdata[i]);
        g_autoptr(GString) data = g_string_new("");
        if (!append_own_playbacks(report, files, folder, appearances->pdata[i], data, error))
            return false;
        page_data_append_entrant(report, files, (int)i, appearances->pdata[i], data);
        if (!write_page(folder, name, data, error))
            return false;
        tell_progress(report, report->game_count + i + 1);
    }
    return true;
}

static bool write_playbacks(const Report *report, const ReportFiles *files, OwnFiles *folder,
                            GError **error) {
    for (size_t i = 0; i < report->game_count; i++) {
        char *name = playback_write(&report->games[i], folder, error);
        if (!name)
            return false;
        g_ptr_array_add(files->playbacks, name);
        tell_progress(report, i + 1);
    }
    return true;
}

static bool is_page(const char *path) {
    g_autofree char *text = NULL;
    return g_str_has_suffix(path, ".html") && g_file_get_contents(path, &text, NULL, NULL) &&
           strstr(text, PAGE_MARK);
}

// A folder from Parlor 1.0.0 has no record of its pages, and one that stayed could be handed back.
static bool move_unrecorded_pages_aside(OwnFiles *folder, GError **error) {
    g_autofree char *pages = g_build_filename(own_files_folder(folder), "entrants", NULL);
    g_autoptr(GDir) listing = g_dir_open(pages, 0, NULL);
    for (const char *file; listing && (file = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(pages, file, NULL);
        g_autofree char *name = g_strdup_printf(PAGE_PATH, file);
        if (!own_files_knows(folder, name) && is_page(path) &&
            !own_files_remove(folder, name, error))
            return false;
    }
    return true;
}

static bool remove_stale(OwnFiles *folder, const ReportFiles *files, GError **error) {
    g_autoptr(GHashTable) wanted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < files->playbacks->len; i++)
        g_hash_table_add(wanted,
                         g_strdup_printf(PLAYBACK_PATH, (char *)files->playbacks->pdata[i]));
    for (guint i = 0; i < files->pages->len; i++)
        g_hash_table_add(wanted, g_strdup_printf(PAGE_PATH, (char *)files->pages->pdata[i]));
    return own_files_remove_others(folder, "report", wanted, error) &&
           own_files_remove_others(folder, "entrants", wanted, error);
}

bool report_write(const Report *report, OwnFiles *folder, GError **error) {
    g_autoptr(GPtrArray) playbacks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) pages = g_ptr_array_new_with_free_func(g_free);
    ReportFiles files = {playbacks, pages};
    g_autoptr(GPtrArray) appearances = notable_games_find(report);
    bool has_record =
        own_files_knows(folder, MAIN_PAGE) || own_files_knows(folder, OUT_FOLDER_EARLIER MAIN_PAGE);
    if ((!has_record && !move_unrecorded_pages_aside(folder, error)) ||
        !write_playbacks(report, &files, folder, error) ||
        !write_entrant_pages(report, &files, appearances, folder, error))
        return false;

    g_autoptr(GString) data = g_string_new("");
    page_data_append_whole(report, &files, appearances, data);
    return write_page(folder, MAIN_PAGE, data, error) && remove_stale(folder, &files, error);
}
