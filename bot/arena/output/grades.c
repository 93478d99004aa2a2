#include "bot/arena/output/grades.h"

#include <math.h>
#include <stdio.h>

#include "bot/arena/roster/csv.h"

typedef struct {
    const Contest *contest;
    const Placing **placings; // by entrant
    MeanScore *by_map;
    int map_count; // 0 in a game without maps
    bool has_roster_ids;
    GArray *baselines; // the built-in entrants
} Grades;

static void append_text(GString *csv, const char *text) {
    g_string_append_c(csv, ',');
    if (text)
        csv_append_text(csv, text);
}

static void append_header(const Grades *grades, GString *csv) {
    g_string_append_printf(csv, "name,id,%sfile,rank,score,share",
                           grades->has_roster_ids ? "roster_id," : "");
    for (int map = 0; map < grades->map_count; map++)
        append_text(csv, contest_map(grades->contest, map)->label);
    g_string_append(csv, ",games,faults,errors");
    for (guint index = 0; index < grades->baselines->len; index++) {
        const Entrant *baseline =
            contest_entrant(grades->contest, g_array_index(grades->baselines, int, index));
        g_autofree char *heading = g_strconcat("beats ", baseline->name, NULL);
        append_text(csv, heading);
    }
    g_string_append(csv, ",entrant,delivery,same_source_as,note\r\n");
}

// A student with no bot has no figures, as a zero would be a result.
static void append_figures(const Grades *grades, int entrant, GString *csv) {
    const Placing *placing = entrant < 0 ? NULL : grades->placings[entrant];
    csv_append_number(csv, "%.0f", placing ? (double)placing->rank : NAN);
    csv_append_number(csv, "%.10g", placing ? placing->score : NAN);
    csv_append_number(csv, "%.10g", placing ? placing->share : NAN);
    for (int map = 0; map < grades->map_count; map++) {
        const MeanScore *mean = placing ? &grades->by_map[entrant * grades->map_count + map] : NULL;
        csv_append_number(csv, "%.10g", mean && mean->games ? mean->score : NAN);
    }
    csv_append_number(csv, "%.0f", placing ? (double)placing->games : NAN);
    csv_append_number(csv, "%.0f", placing ? (double)placing->faults : NAN);
    csv_append_number(csv, "%.0f", placing ? (double)placing->errors : NAN);
    for (guint index = 0; index < grades->baselines->len; index++) {
        const Placing *baseline = grades->placings[g_array_index(grades->baselines, int, index)];
        g_string_append(csv, !placing ? "," : placing->rank < baseline->rank ? ",yes" : ",no");
    }
}

static void append_student(const Grades *grades, const Student *student, GString *csv) {
    const Entrant *entrant =
        student->entrant < 0 ? NULL : contest_entrant(grades->contest, student->entrant);
    csv_append_text(csv, student->name);
    append_text(csv, student->id);
    if (grades->has_roster_ids)
        append_text(csv, student->roster_id);
    append_text(csv, entrant ? entrant->file : NULL);
    append_figures(grades, student->entrant, csv);
    append_text(csv, entrant ? entrant->name : NULL);
    append_text(csv, entrant ? entrant->delivery : NULL);
    append_text(csv, entrant ? entrant->look_alikes : NULL);
    g_autofree char *warnings = entrant ? g_strjoinv(" ", (char **)entrant->warnings->pdata) : NULL;
    append_text(csv, entrant ? warnings : student->reason);
    g_string_append(csv, "\r\n");
}

bool grades_write(const Contest *contest, const Placing *placings, OwnFiles *folder,
                  GError **error) {
    Results results = contest_results(contest);
    g_autofree MeanScore *by_map = results_by_map(&results);
    g_autofree const Placing **by_entrant = g_new(const Placing *, results.entrant_count);
    g_autoptr(GArray) baselines = g_array_new(false, false, sizeof(int));
    Grades grades = {contest, by_entrant,
                     by_map,  contest_map_setting(contest->game) ? (int)results.map_count : 0,
                     false,   baselines};
    for (int index = 0; index < (int)results.entrant_count; index++) {
        by_entrant[placings[index].entrant] = &placings[index];
        if (bot_kind(contest_entrant(contest, index)->bot) == BOT_BUILT_IN)
            g_array_append_val(baselines, index);
    }
    for (guint index = 0; index < contest->students->len; index++)
        grades.has_roster_ids |= ((Student *)contest->students->pdata[index])->roster_id != NULL;
    g_autoptr(GString) csv = g_string_new("");
    append_header(&grades, csv);
    for (guint index = 0; index < contest->students->len; index++)
        append_student(&grades, contest->students->pdata[index], csv);
    return own_files_write(folder, "grades.csv", csv->str, csv->len, error);
}

static void print_heading(const char *name, const char *id) {
    g_autofree char *bracketed = id ? g_strdup_printf(" (%s)", id) : g_strdup("");
    bool is_shown = g_strcmp0(name, id) == 0 || g_str_has_suffix(name, bracketed);
    printf("%s%s: ", name, is_shown ? "" : bracketed);
}

void grades_print_list(const Contest *contest) {
    guint without = 0;
    for (guint index = 0; index < contest->students->len; index++) {
        const Student *student = contest->students->pdata[index];
        print_heading(student->name, student->id);
        if (student->entrant < 0) {
            printf("does not play. %s\n", student->reason);
            without++;
            continue;
        }
        const Entrant *entrant = contest_entrant(contest, student->entrant);
        printf("%s", entrant->file ? entrant->file : entrant->source);
        if (entrant->delivery)
            printf(", from the %s", entrant->delivery);
        printf(g_str_equal(entrant->name, student->name) ? "\n" : ", as %s\n", entrant->name);
        for (char **warning = (char **)entrant->warnings->pdata; *warning; warning++)
            printf("    %s\n", *warning);
    }
    for (int index = 0; index < (int)contest->entrants->len; index++)
        if (bot_kind(contest_entrant(contest, index)->bot) == BOT_BUILT_IN)
            printf("%s: built in\n", contest_entrant(contest, index)->name);
    for (guint index = 0; index < contest->skipped->len; index++) {
        const Skipped *skipped = contest->skipped->pdata[index];
        printf("skipped %s: %s\n", skipped->path, skipped->why);
    }
    for (char **warning = (char **)contest->warnings->pdata; *warning; warning++)
        printf("warning: %s\n", *warning);
    printf("Students with a bot: %u. Without: %u. Nothing was played.\n",
           contest->students->len - without, without);
}
