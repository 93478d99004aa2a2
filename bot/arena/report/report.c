#include "bot/arena/report/report.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "bot/arena/report/limits.h"
#include "bot/arena/report/page_data.h"
#include "bot/arena/report/playback.h"
#include "bot/arena/report/script.h"
#include "common/base/embed.h"
#include "common/base/error.h"
#include "common/viewer/viewer.h"

EMBED(report_head_html, "bot/arena/report/head.html");
EMBED(report_css, "bot/arena/report/report.css");
EMBED(report_film_js, "bot/arena/report/film.js");
EMBED(report_tables_js, "bot/arena/report/tables.js");
EMBED(report_replay_js, "bot/arena/report/replay.js");
EMBED(report_js, "bot/arena/report/report.js");

static const char PAGE_MARK[] = "<meta name=\"generator\" content=\"parlor-arena\">";

static void tell_progress(const Report *report, size_t done) {
    if (report->progress)
        report->progress(report->context, done, report->game_count + report->entrant_count);
}

static bool write_page(const char *path, const GString *data, GError **error) {
    g_autoptr(GString) page = g_string_new(report_head_html);
    g_string_append_printf(page, "%s\n<style>\n", PAGE_MARK);
    viewer_append_style(page);
    g_string_append_printf(page, "%s</style>\n<body>\n<script>\n", report_css);
    viewer_append_script(page);
    g_string_append_printf(page, "%s%s%s%s</script>\n", report_film_js, report_tables_js,
                           report_replay_js, report_js);
    script_append_element(data, page);

    g_autofree char *old = NULL;
    if (g_file_get_contents(path, &old, NULL, NULL) && g_str_equal(old, page->str))
        return true;
    return g_file_set_contents(path, page->str, (gssize)page->len, error);
}

// A name that had to be changed to suit a file system gets a hash, which keeps it unique.
static char *page_name(const char *entrant) {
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

// For each entrant, a GArray of Appearance.
static GPtrArray *list_appearances(const Report *report) {
    GPtrArray *lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t i = 0; i < report->entrant_count; i++)
        g_ptr_array_add(lists, g_array_new(false, false, sizeof(Appearance)));
    for (size_t game = 0; game < report->game_count; game++) {
        for (int seat = 0; seat < report->games[game].seat_count; seat++) {
            Appearance appearance = {game, seat};
            g_array_append_val(lists->pdata[report->games[game].seats[seat].entrant], appearance);
        }
    }
    return lists;
}

// The first faults, and the rest spread evenly over the entrant's games.
static bool append_own_playbacks(const Report *report, const ReportFiles *files, const char *folder,
                                 const GArray *appearances, GString *out, GError **error) {
    size_t count = appearances->len, spread = MAX_HANDED_BACK_GAMES - MAX_HANDED_BACK_FAULTS;
    int faults = 0;
    for (size_t i = 0; i < count; i++) {
        Appearance own = g_array_index(appearances, Appearance, i);
        bool early_fault =
            report->games[own.game].seats[own.seat].fault && ++faults <= MAX_HANDED_BACK_FAULTS;
        bool chosen = count <= MAX_HANDED_BACK_GAMES || early_fault || i * spread % count < spread;
        if (chosen && !playback_append_for_seat(folder, files->playbacks->pdata[own.game], own.seat,
                                                out, error))
            return false;
    }
    return true;
}

static bool write_entrant_pages(const Report *report, const ReportFiles *files, const char *folder,
                                GError **error) {
    g_autoptr(GPtrArray) appearances = list_appearances(report);
    for (size_t i = 0; i < report->entrant_count; i++) {
        g_ptr_array_add(files->pages, page_name(report->entrants[i].name));
        g_autofree char *path = g_build_filename(folder, "entrants", files->pages->pdata[i], NULL);
        g_autoptr(GString) data = g_string_new("");
        if (!append_own_playbacks(report, files, folder, appearances->pdata[i], data, error))
            return false;
        page_data_append_entrant(report, files, (int)i, appearances->pdata[i], data);
        if (!write_page(path, data, error))
            return false;
        tell_progress(report, report->game_count + i + 1);
    }
    return true;
}

static bool write_playbacks(const Report *report, const ReportFiles *files, const char *folder,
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

static bool is_playback(const char *path) {
    const char *name = strrchr(path, '/') + 1;
    return strspn(name, "0123456789abcdef") == PLAYBACK_NAME_LENGTH &&
           g_str_has_prefix(name + PLAYBACK_NAME_LENGTH, ".js");
}

static bool is_page(const char *path) {
    g_autofree char *text = NULL;
    return strstr(path, ".html") && g_file_get_contents(path, &text, NULL, NULL) &&
           strstr(text, PAGE_MARK);
}

// Leaves alone whatever else the organiser keeps there.
static void remove_stale(const char *folder, const GPtrArray *current, const char *suffix,
                         bool (*is_ours)(const char *path)) {
    g_autoptr(GHashTable) kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < current->len; i++)
        g_hash_table_add(kept, g_strconcat(current->pdata[i], suffix, NULL));
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!g_hash_table_contains(kept, name) && is_ours(path))
            g_unlink(path);
    }
}

static bool make_folder(const char *path, GError **error) {
    return g_mkdir_with_parents(path, 0777) == 0 ||
           error_failure(error, "Cannot make the folder %s: %s.", path, g_strerror(errno));
}

bool report_write(const Report *report, const char *folder, GError **error) {
    g_autofree char *playback_folder = g_build_filename(folder, "report", NULL);
    g_autofree char *page_folder = g_build_filename(folder, "entrants", NULL);
    g_autofree char *path = g_build_filename(folder, "report.html", NULL);
    g_autoptr(GPtrArray) playbacks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) pages = g_ptr_array_new_with_free_func(g_free);
    ReportFiles files = {playbacks, pages};
    if (!make_folder(playback_folder, error) || !make_folder(page_folder, error) ||
        !write_playbacks(report, &files, folder, error) ||
        !write_entrant_pages(report, &files, folder, error))
        return false;

    g_autoptr(GString) data = g_string_new("");
    page_data_append_whole(report, &files, data);
    if (!write_page(path, data, error))
        return false;
    remove_stale(playback_folder, playbacks, ".js", is_playback);
    remove_stale(page_folder, pages, "", is_page);
    return true;
}
