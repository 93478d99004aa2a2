#include "bot/arena/output/result_files.h"

#include <math.h>
#include <string.h>

#include "bot/arena/contest/contest_errors.h"
#include "bot/arena/folder/out_folder.h"
#include "bot/arena/report/contest_report.h"
#include "bot/arena/roster/csv.h"

static bool write_file(OwnFiles *folder, const char *name, const char *text, GError **error) {
    return own_files_write(folder, name, text, strlen(text), error);
}

// Estimates are rounded, so that the last bits of a logarithm never make two runs differ.
static json_t *estimate(double value, double steps) {
    return isnan(value) ? json_null() : json_real(round(value * steps) / steps);
}

static json_t *describe(const char *name, const Placing *placing) {
    return json_pack("{s:i, s:s, s:f, s:i, s:i, s:i, s:o, s:o, s:o, s:o}", "rank", placing->rank,
                     "name", name, "score", placing->score, "games", placing->games, "faults",
                     placing->faults, "errors", placing->errors, "low",
                     estimate(placing->score_interval.low, 1e4), "high",
                     estimate(placing->score_interval.high, 1e4), "elo", estimate(placing->elo, 10),
                     "level_with",
                     placing->is_clear ? json_null()
                                       : json_pack("[i, i]", placing->tied_from, placing->tied_to));
}

// `by_map` is the entrant's row of results_by_map.
static void add_shares(json_t *row, const Contest *contest, const Placing *placing,
                       const MeanScore *by_map) {
    json_object_set_new(row, "share", estimate(placing->share, 1e10));
    json_object_set_new(row, "share_low", estimate(placing->share_interval.low, 1e4));
    json_object_set_new(row, "share_high", estimate(placing->share_interval.high, 1e4));
    json_t *scores = json_object();
    for (int map = 0; contest_map_setting(contest->game) && map < (int)contest->maps->len; map++)
        json_object_set_new(scores, contest_map(contest, map)->label,
                            estimate(by_map[map].games ? by_map[map].score : NAN, 1e10));
    json_object_set_new(row, "by_map", scores);
}

json_t *result_files_row(const Contest *contest, const char *name, const Placing *placing,
                         const MeanScore *by_map) {
    json_t *row = describe(name, placing);
    add_shares(row, contest, placing, &by_map[(size_t)placing->entrant * contest->maps->len]);
    return row;
}

json_t *result_files_standings(const Contest *contest, const Placing *placings, json_t *rows) {
    bool too_few = standings_most_deals(placings, json_array_size(rows)) < FEWEST_TELLING_DEALS;
    return json_pack("{s:i, s:s, s:s, s:s, s:b, s:o}", "version", OUT_FOLDER_VERSION, "game",
                     contest->game->name, "format", format_name(contest->format), "rank_by",
                     measure_name(contest->rank_by), "too_few_deals", too_few, "standings", rows);
}

static bool write_json(const Contest *contest, const Placing *placings, OwnFiles *folder,
                       GError **error) {
    json_t *rows = json_array();
    Results results = contest_results(contest);
    g_autofree MeanScore *by_map = results_by_map(&results);
    g_autoptr(GPtrArray) errors = contest_errors(contest);
    for (const Placing *placing = placings; placing < placings + results.entrant_count; placing++) {
        json_t *row = result_files_row(contest, contest_entrant(contest, placing->entrant)->name,
                                       placing, by_map);
        const char *file = contest_entrant(contest, placing->entrant)->file;
        json_object_set_new(row, "file", file ? json_string(file) : json_null());
        const BotErrors *own = errors->pdata[placing->entrant];
        json_object_set_new(row, "first_error",
                            own && own->lost_moves ? json_string(own->first_lost) : json_null());
        json_array_append_new(rows, row);
    }
    g_autoptr(json_t) standings = result_files_standings(contest, placings, rows);
    g_autofree char *text = json_dumps(standings, JSON_INDENT(1) | JSON_REAL_PRECISION(15));
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    return write_file(folder, OUT_FOLDER_STANDINGS, line, error);
}

static bool write_csv(const Contest *contest, const Placing *placings, OwnFiles *folder,
                      GError **error) {
    g_autoptr(GString) csv = g_string_new("rank,name,score,games,faults,low,high,elo,level_from,"
                                          "level_to,share,share_low,share_high,errors,file\r\n");
    for (const Placing *placing = placings; placing < placings + contest->entrants->len;
         placing++) {
        g_string_append_printf(csv, "%d,", placing->rank);
        csv_append_text(csv, contest_entrant(contest, placing->entrant)->name);
        g_string_append_printf(csv, ",%.15g,%d,%d", placing->score, placing->games,
                               placing->faults);
        csv_append_number(csv, "%.4f", placing->score_interval.low);
        csv_append_number(csv, "%.4f", placing->score_interval.high);
        csv_append_number(csv, "%.1f", placing->elo);
        g_string_append_printf(csv, placing->is_clear ? ",," : ",%d,%d", placing->tied_from,
                               placing->tied_to);
        csv_append_number(csv, "%.10g", placing->share);
        csv_append_number(csv, "%.4f", placing->share_interval.low);
        csv_append_number(csv, "%.4f", placing->share_interval.high);
        g_string_append_printf(csv, ",%d,", placing->errors);
        csv_append_text(csv, contest_entrant(contest, placing->entrant)->file);
        g_string_append(csv, "\r\n");
    }
    return write_file(folder, "standings.csv", csv->str, error);
}

bool result_files_write(const Contest *contest, const Placing *placings, OwnFiles *folder,
                        GError **error) {
    return write_json(contest, placings, folder, error) &&
           write_csv(contest, placings, folder, error) &&
           contest_report_write(contest, placings, folder, error);
}
