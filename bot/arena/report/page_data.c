#include "bot/arena/report/page_data.h"

#include "bot/arena/report/script.h"

static void put_text(const char *key, const char *text, GString *out) {
    g_string_append_printf(out, "%s:", key);
    script_append_text(text, out);
    g_string_append_c(out, ',');
}

static void put_texts(const char *key, const char *const *texts, GString *out) {
    g_string_append_printf(out, "%s:", key);
    script_append_texts(texts, out);
    g_string_append_c(out, ',');
}

static void put_number(const char *key, double number, GString *out) {
    g_string_append_printf(out, "%s:", key);
    script_append_number(number, out);
    g_string_append_c(out, ',');
}

static void put_flag(const char *key, bool flag, GString *out) {
    g_string_append_printf(out, "%s:%s,", key, flag ? "true" : "false");
}

static void put_heading(const Report *report, GString *out) {
    static const char *const TABLES[] = {
        [REPORT_NO_TABLE] = "", [REPORT_TABLE_BY_MAP] = "maps", [REPORT_CROSS_TABLE] = "cross"};
    put_text("game", report->game->name, out);
    put_text("gameTitle", report->game->title, out);
    put_number("fewerIsBetter", report->game->fewer_is_better, out);
    put_text("title", report->title, out);
    put_text("format", report->format, out);
    put_texts("facts", report->facts, out);
    put_text("table", TABLES[report->table], out);
    put_flag("byShare", report->rank_by == MEASURE_SHARE, out);
    put_flag("tooFewDeals", report->has_too_few_deals, out);
    put_number("entrantCount", (double)report->entrant_count, out);
    g_string_append(out, "maps:[");
    for (size_t map = 0; map < report->map_count; map++) {
        script_append_text(report->maps[map], out);
        g_string_append_c(out, ',');
    }
    g_string_append(out, "],\n");
}

static void put_cells(const Report *report, const ReportEntrant *entrant, GString *out) {
    size_t count = report->table == REPORT_CROSS_TABLE ? report->entrant_count : report->map_count;
    g_string_append(out, "cells:[");
    for (size_t i = 0; report->table != REPORT_NO_TABLE && entrant->cells && i < count; i++) {
        if (!entrant->cells[i].games) {
            g_string_append(out, "null,");
            continue;
        }
        g_string_append_c(out, '{');
        put_number("score", entrant->cells[i].score, out);
        if (report->table == REPORT_TABLE_BY_MAP)
            put_number("share", entrant->cells[i].share, out);
        g_string_append(out, "},");
    }
    g_string_append(out, "],");
}

// Leaves the entrant's object open.
static void open_entrant(const Report *report, int index, GString *out) {
    const ReportEntrant *entrant = &report->entrants[index];
    g_string_append_printf(out, "%d:{index:%d,", index, index);
    put_text("name", entrant->name, out);
    put_text("file", entrant->file, out);
    put_number("rank", entrant->rank, out);
    put_number("games", entrant->games, out);
    put_number("faults", entrant->faults, out);
    put_number("errors", entrant->errors, out);
    put_number("score", entrant->score, out);
    put_number("low", entrant->low, out);
    put_number("high", entrant->high, out);
    put_number("share", entrant->share, out);
    put_number("shareLow", entrant->share_low, out);
    put_number("shareHigh", entrant->share_high, out);
    put_number("elo", entrant->elo, out);
    put_number("tiedFrom", entrant->tied_from, out);
    put_number("tiedTo", entrant->tied_to, out);
    put_cells(report, entrant, out);
    put_texts("warnings", entrant->warnings, out);
}

// Rows, not objects, as there can be tens of thousands. A fault's detail quotes the log, so it
// is only for the seats in `told`, which has NULL for the others.
static void append_game(const Report *report, const ReportFiles *files, size_t index,
                        const Appearance *const *told, GString *out) {
    const ReportGame *game = &report->games[index];
    g_string_append_printf(out, "[%zu,\"%s\",%d,%d,[", index,
                           (char *)files->playbacks->pdata[index], game->map, game->deal);
    for (int number = 0; number < game->seat_count; number++) {
        const ReportSeat *seat = &game->seats[number];
        const Appearance *own = told[number];
        g_string_append_printf(out, "[%d,%d,", seat->entrant, seat->rank);
        script_append_number(seat->score, out);
        // Where all games went alike, one is both worst and best, and there is nothing to mark.
        g_string_append_printf(out, ",%d", own && own->is_worst && !own->is_best);
        if (seat->fault) {
            g_string_append_printf(out, ",\"%s\",%d,", fault_name(seat->fault),
                                   own ? own->cause : 0);
            script_append_text(own ? seat->detail : NULL, out);
        }
        g_string_append(out, "],");
    }
    g_string_append(out, "]],\n");
}

static void append_all_games(const Report *report, const ReportFiles *files,
                             const GPtrArray *appearances, GString *out) {
    g_autofree guint *next = g_new0(guint, report->entrant_count);
    for (size_t game = 0; game < report->game_count; game++) {
        const Appearance *told[MAX_SEATS] = {0};
        for (int seat = 0; seat < report->games[game].seat_count; seat++) {
            int entrant = report->games[game].seats[seat].entrant;
            const GArray *own = appearances->pdata[entrant];
            told[seat] = &g_array_index(own, Appearance, next[entrant]++);
        }
        append_game(report, files, game, told, out);
    }
}

void page_data_append_whole(const Report *report, const ReportFiles *files,
                            const GPtrArray *appearances, GString *out) {
    g_string_append(out, "showReport({");
    put_heading(report, out);
    put_texts("warnings", report->warnings, out);
    g_string_append(out, "skipped:[");
    for (size_t i = 0; i < report->skipped_count; i++) {
        g_string_append_c(out, '{');
        put_text("path", report->skipped[i].path, out);
        put_text("why", report->skipped[i].why, out);
        g_string_append(out, "},\n");
    }
    g_string_append(out, "],absences:[");
    for (size_t i = 0; i < report->absence_count; i++) {
        g_string_append_c(out, '{');
        put_text("name", report->absences[i].name, out);
        put_text("id", report->absences[i].id, out);
        put_text("reason", report->absences[i].reason, out);
        g_string_append(out, "},\n");
    }
    g_string_append(out, "],entrants:{\n");
    for (size_t i = 0; i < report->entrant_count; i++) {
        open_entrant(report, (int)i, out);
        put_text("source", report->entrants[i].source, out);
        put_text("page", files->pages->pdata[i], out);
        g_string_append(out, "},\n");
    }
    g_string_append(out, "},games:[\n");
    append_all_games(report, files, appearances, out);
    g_string_append(out, "]});\n");
}

static void append_rivals(const Report *report, int entrant, const GArray *appearances,
                          GString *out) {
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < appearances->len; i++) {
        const ReportGame *game = &report->games[g_array_index(appearances, Appearance, i).game];
        for (int seat = 0; seat < game->seat_count; seat++) {
            int rival = game->seats[seat].entrant;
            if (rival == entrant || !g_hash_table_add(named, GINT_TO_POINTER(rival)))
                continue;
            g_string_append_printf(out, "%d:{", rival);
            put_text("name", report->entrants[rival].name, out);
            g_string_append(out, "},\n");
        }
    }
}

void page_data_append_entrant(const Report *report, const ReportFiles *files, int entrant,
                              const GArray *appearances, GString *out) {
    g_string_append_printf(out, "showReport({own:%d,", entrant);
    put_heading(report, out);
    g_string_append(out, "entrants:{\n");
    open_entrant(report, entrant, out);
    put_text("harmlessErrors", report->entrants[entrant].harmless_errors, out);
    g_string_append(out, "},\n");
    append_rivals(report, entrant, appearances, out);
    g_string_append(out, "},games:[\n");
    for (guint i = 0; i < appearances->len; i++) {
        Appearance appearance = g_array_index(appearances, Appearance, i);
        const Appearance *told[MAX_SEATS] = {0};
        told[appearance.seat] = &appearance;
        append_game(report, files, appearance.game, told, out);
    }
    g_string_append(out, "]});\n");
}
