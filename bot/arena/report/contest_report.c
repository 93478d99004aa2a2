#include "bot/arena/report/contest_report.h"

#include "bot/arena/contest/contest_errors.h"
#include "bot/arena/folder/game_files.h"
#include "bot/arena/report/report.h"
#include "common/cli/progress.h"

// The report lists entrants best first, so its indices are places.
typedef struct {
    const Contest *contest;
    Scratch *scratch;
    int *places; // by entrant
} Builder;

G_GNUC_PRINTF(2, 3) static const char *keep_text(Scratch *scratch, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return scratch_copy_text(scratch, text);
}

static ReportGame describe_game(const Builder *builder, const Matchup *matchup) {
    g_autofree char *name = game_files_name(builder->contest, matchup);
    ReportSeat *seats = SCRATCH_ARRAY(builder->scratch, ReportSeat, (size_t)matchup->seat_count);
    for (int seat = 0; seat < matchup->seat_count; seat++) {
        const Seating *seating = &matchup->seats[seat];
        seats[seat] = (ReportSeat){.entrant = builder->places[seating->entrant],
                                   .score = seating->score,
                                   .rank = seating->rank,
                                   .fault = seating->fault,
                                   .detail = seating->detail,
                                   .log = keep_text(builder->scratch, GAME_LOG_PATH, name, seat)};
    }
    return (ReportGame){.replay = keep_text(builder->scratch, GAME_REPLAY_PATH, name),
                        .map = contest_map_setting(builder->contest->game) ? matchup->map : -1,
                        .deal = matchup->deal,
                        .seat_count = matchup->seat_count,
                        .seats = seats};
}

static ReportTable choose_table(const Contest *contest) {
    if (contest->format != FORMAT_SHARED && contest_matchup(contest, 0)->seat_count == 2)
        return REPORT_CROSS_TABLE;
    return contest_map_setting(contest->game) ? REPORT_TABLE_BY_MAP : REPORT_NO_TABLE;
}

static MeanScore *fill_cells(const Builder *builder, bool crossed, size_t columns) {
    Results results = contest_results(builder->contest);
    g_autofree MeanScore *means = (crossed ? results_by_rival : results_by_map)(&results);
    MeanScore *cells = g_new0(MeanScore, results.entrant_count * columns);
    for (size_t entrant = 0; entrant < results.entrant_count; entrant++) {
        MeanScore *row = &cells[(size_t)builder->places[entrant] * columns];
        for (size_t column = 0; column < columns; column++)
            row[crossed ? (size_t)builder->places[column] : column] =
                means[entrant * columns + column];
    }
    return cells;
}

static ReportEntrant describe_entrant(const Contest *contest, const Placing *placing,
                                      const MeanScore *cells) {
    const Entrant *entrant = contest_entrant(contest, placing->entrant);
    return (ReportEntrant){.name = entrant->name,
                           .source = entrant->source ? entrant->source : bot_argument(entrant->bot),
                           .file = entrant->file,
                           .rank = placing->rank,
                           .games = placing->games,
                           .faults = placing->faults,
                           .errors = placing->errors,
                           .score = placing->score,
                           .low = placing->score_interval.low,
                           .high = placing->score_interval.high,
                           .share = placing->share,
                           .share_low = placing->share_interval.low,
                           .share_high = placing->share_interval.high,
                           .elo = placing->elo,
                           .tied_from = placing->tied_from,
                           .tied_to = placing->tied_to,
                           .cells = cells,
                           .warnings = (const char *const *)entrant->warnings->pdata};
}

static void add_errors(ReportEntrant *entrant, const BotErrors *errors, Scratch *scratch) {
    if (!errors)
        return;
    g_autofree char *lost = bot_errors_describe_lost(errors);
    g_autofree char *harmless = bot_errors_describe_harmless(errors);
    entrant->harmless_errors = harmless ? scratch_copy_text(scratch, harmless) : NULL;
    size_t count = g_strv_length((char **)entrant->warnings);
    const char **warnings = SCRATCH_ARRAY(scratch, const char *, count + 3);
    for (size_t index = 0; index < count; index++)
        warnings[index] = entrant->warnings[index];
    if (lost)
        warnings[count++] = scratch_copy_text(scratch, lost);
    if (*errors->warning)
        warnings[count++] = scratch_copy_text(scratch, errors->warning);
    warnings[count] = NULL;
    entrant->warnings = warnings;
}

static const char *const *list_facts(const Contest *contest, Scratch *scratch) {
    const char **facts = SCRATCH_ARRAY(scratch, const char *, MAX_SETTINGS + 2);
    const Settings *settings = contest_map(contest, 0)->settings;
    const Setting *entry;
    size_t count = 0;
    for (int index = 0; (entry = settings_entry(contest->game, index)); index++)
        if (entry->kind == SETTING_NUMBER && settings_number(settings, entry->key) != 0)
            facts[count++] =
                keep_text(scratch, "%s=%d", entry->key, settings_number(settings, entry->key));
    facts[count++] = contest->sandboxed ? "sandboxed" : "no sandbox";
    facts[count] = NULL;
    return facts;
}

static void list_maps_and_skipped(const Contest *contest, Scratch *scratch, Report *report) {
    report->map_count = contest_map_setting(contest->game) ? contest->maps->len : 0;
    const char **maps = SCRATCH_ARRAY(scratch, const char *, report->map_count);
    for (size_t map = 0; map < report->map_count; map++)
        maps[map] = contest_map(contest, (int)map)->label;
    report->maps = maps;
    report->skipped_count = contest->skipped->len;
    ReportSkipped *all = SCRATCH_ARRAY(scratch, ReportSkipped, report->skipped_count);
    for (size_t index = 0; index < report->skipped_count; index++) {
        const Skipped *skipped = contest->skipped->pdata[index];
        all[index] = (ReportSkipped){skipped->path, skipped->why};
    }
    report->skipped = all;
}

static void list_absences(const Contest *contest, Scratch *scratch, Report *report) {
    ReportAbsence *absences = SCRATCH_ARRAY(scratch, ReportAbsence, contest->students->len);
    for (guint index = 0; index < contest->students->len; index++) {
        const Student *student = contest->students->pdata[index];
        if (student->entrant < 0)
            absences[report->absence_count++] =
                (ReportAbsence){student->name, student->id, student->reason};
    }
    report->absences = absences;
}

static void show_progress(void *context, size_t done, size_t total) {
    progress_update(context, (double)done, (double)total);
}

bool contest_report_write(const Contest *contest, const Placing *placings, OwnFiles *folder,
                          GError **error) {
    g_autoptr(Scratch) scratch = scratch_new();
    size_t count = contest->entrants->len;
    Builder builder = {contest, scratch, SCRATCH_ARRAY(scratch, int, count)};
    for (size_t place = 0; place < count; place++)
        builder.places[placings[place].entrant] = (int)place;
    g_autofree char *absolute = g_canonicalize_filename(own_files_folder(folder), NULL);
    g_autofree char *title = g_path_get_basename(absolute);
    Progress progress = progress_start("pages of the report", 0);
    Report report = {.game = contest->game,
                     .title = title,
                     .format = format_name(contest->format),
                     .facts = list_facts(contest, scratch),
                     .table = choose_table(contest),
                     .rank_by = contest->rank_by,
                     .has_too_few_deals =
                         count > 1 && standings_most_deals(placings, count) < FEWEST_TELLING_DEALS,
                     .entrant_count = count,
                     .game_count = contest->matchups->len,
                     .warnings = (const char *const *)contest->warnings->pdata,
                     .progress = show_progress,
                     .context = &progress};
    list_maps_and_skipped(contest, scratch, &report);
    list_absences(contest, scratch, &report);

    size_t columns = report.table == REPORT_CROSS_TABLE ? count : contest->maps->len;
    g_autofree MeanScore *cells = fill_cells(&builder, report.table == REPORT_CROSS_TABLE, columns);
    ReportEntrant *entrants = SCRATCH_ARRAY(scratch, ReportEntrant, count);
    for (size_t place = 0; place < count; place++)
        entrants[place] = describe_entrant(contest, &placings[place], &cells[place * columns]);
    g_autoptr(GPtrArray) errors = contest_errors(contest);
    for (size_t place = 0; place < count; place++)
        add_errors(&entrants[place], errors->pdata[placings[place].entrant], scratch);
    report.entrants = entrants;
    ReportGame *games = SCRATCH_ARRAY(scratch, ReportGame, report.game_count);
    for (size_t index = 0; index < report.game_count; index++)
        games[index] = describe_game(&builder, contest_matchup(contest, index));
    report.games = games;

    bool written = report_write(&report, folder, error);
    progress_clear(&progress);
    return written;
}
