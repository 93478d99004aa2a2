#include "bot/arena/output/summary.h"

#include <math.h>

#include "bot/arena/contest/contest_errors.h"
#include "common/base/text.h"
#include "common/cli/columns.h"

const char *summary_counted(char *buffer, size_t size, size_t count, const char *noun) {
    g_snprintf(buffer, size, "%zu %s%s", count, noun, count == 1 ? "" : "s");
    return buffer;
}

// Scores that stay below 1 need more digits to differ.
static int score_decimals(const Contest *contest, const Placing *placings) {
    double highest = fmax(placings[0].score, placings[contest->entrants->len - 1].score);
    return highest <= 1 ? 3 : highest < 100 ? 2 : 1;
}

static void append_score(GString *table, const Placing *placing, int decimals) {
    g_string_append_printf(table, "%.*f\t", decimals, placing->score);
    if (!isnan(placing->score_interval.low))
        g_string_append_printf(table, "%.*f to %.*f", decimals, placing->score_interval.low,
                               decimals, placing->score_interval.high);
}

static void append_share(GString *table, const Placing *placing) {
    g_string_append_printf(table, "%.1f%%\t", 100 * placing->share);
    if (!isnan(placing->share_interval.low))
        g_string_append_printf(table, "%.1f to %.1f", 100 * placing->share_interval.low,
                               100 * placing->share_interval.high);
}

static void append_wins(GString *table, const Placing *placing) {
    g_string_append_printf(table, "%d-%d-%d\t%.1f%%\t%.1f to %.1f", placing->wins, placing->ties,
                           placing->games - placing->wins - placing->ties, 100 * placing->win_share,
                           100 * placing->win_interval.low, 100 * placing->win_interval.high);
}

static void print_match(const Contest *contest, const Placing *placings) {
    g_autoptr(GString) table =
        g_string_new("bot\twon-tied-lost\twins\t95% interval\tmean score\t95% interval\tfaults\n");
    for (const Placing *placing = placings; placing < placings + contest->entrants->len;
         placing++) {
        g_string_append_printf(table, "%s\t", contest_entrant(contest, placing->entrant)->label);
        if (contest->entrants->len > 1)
            append_wins(table, placing);
        g_string_append(table, contest->entrants->len > 1 ? "\t" : "\t\t\t");
        append_score(table, placing, score_decimals(contest, placings));
        g_string_append_printf(table, placing->faults ? "\t%d\n" : "\t\n", placing->faults);
    }
    columns_print(table->str, "lrrrrrr");
}

static void explain_level_places(const Contest *contest, const Placing *placings) {
    int deals = standings_most_deals(placings, contest->entrants->len);
    if (deals < FEWEST_TELLING_DEALS) {
        printf("%s too few to tell any places apart. Play more with --games.\n",
               deals == 1 ? "One deal is" : "Two deals are");
        return;
    }
    puts("An entrant cannot be told apart from the places that it is level with.");
    if (deals < FEWEST_EQUAL_LEADS)
        printf("With only %d deals, even a large lead can be luck. Play more with --games.\n",
               deals);
}

static void print_standings(const Contest *contest, const Placing *placings) {
    bool by_share = contest->rank_by == MEASURE_SHARE;
    g_autoptr(GString) table = g_string_new(by_share ? "rank\tname\tshare\t95% interval\tscore"
                                                     : "rank\tname\tscore\t95% interval\t");
    g_string_append(table, "\tElo\tgames\tfaults\tlevel with\tfile\n");
    int decimals = score_decimals(contest, placings);
    bool any_level = false;
    for (guint place = 0; place < contest->entrants->len; place++) {
        const Placing *placing = &placings[place];
        g_string_append_printf(table, "%d\t%s\t", placing->rank,
                               contest_entrant(contest, placing->entrant)->name);
        if (by_share) {
            append_share(table, placing);
            g_string_append_printf(table, "\t%.*f", decimals, placing->score);
        } else {
            append_score(table, placing, decimals);
            g_string_append_c(table, '\t');
        }
        g_string_append_printf(table, isnan(placing->elo) ? "\t" : "\t%.0f", placing->elo);
        g_string_append_printf(table, "\t%d\t%d\t", placing->games, placing->faults);
        if (placing->tied_from != placing->tied_to)
            g_string_append_printf(table, "%d to %d", placing->tied_from, placing->tied_to);
        else if (!placing->is_clear)
            g_string_append_printf(table, "%d", placing->rank);
        any_level |= !placing->is_clear;
        const char *file = contest_entrant(contest, placing->entrant)->file;
        g_string_append_printf(table, "\t%s\n", file ? file : "");
    }
    columns_print(table->str, "rlrrrrrrrl");
    if (by_share)
        puts("The share is of the most points that each map allows, so every map counts alike.");
    if (any_level)
        explain_level_places(contest, placings);
}

void summary_print_table(const Contest *contest, const Placing *placings) {
    (contest->format == FORMAT_MATCH ? print_match : print_standings)(contest, placings);
}

typedef struct {
    int count;
    const char *first_detail;
} FaultTally;

static void print_errors(const Contest *contest, FILE *to) {
    g_autoptr(GPtrArray) totals = contest_errors(contest);
    for (int index = 0; index < (int)totals->len; index++) {
        const BotErrors *errors = totals->pdata[index];
        const char *name = contest_entrant(contest, index)->name;
        g_autofree char *lost = bot_errors_describe_lost(errors);
        if (lost)
            fprintf(to, "%s: %s\n", name, lost);
        if (errors && *errors->warning)
            fprintf(to, "%s: warning: %s\n", name, errors->warning);
    }
}

void summary_print_faults(const Contest *contest, FILE *to) {
    size_t size = contest->entrants->len * FAULT_COUNT;
    g_autofree FaultTally *tallies = g_new0(FaultTally, size);
    for (size_t index = 0; index < contest->matchups->len; index++) {
        const Matchup *matchup = contest_matchup(contest, index);
        for (const Seating *seat = matchup->seats; seat < matchup->seats + matchup->seat_count;
             seat++) {
            FaultTally *tally = &tallies[seat->entrant * FAULT_COUNT + (int)seat->fault];
            if (seat->fault && !seat->fills_in && tally->count++ == 0)
                tally->first_detail = seat->detail;
        }
    }
    for (int index = 0; index < (int)size; index++) {
        const FaultTally *tally = &tallies[index];
        if (tally->count > 0)
            fprintf(to, "%s: %s in %s. %s\n", contest_entrant(contest, index / FAULT_COUNT)->name,
                    fault_name((Fault)(index % FAULT_COUNT)), COUNTED(tally->count, "game"),
                    tally->first_detail);
    }
    print_errors(contest, to);
}

void summary_print_notes(const Contest *contest) {
    for (guint index = 0; index < contest->students->len; index++) {
        const Student *student = contest->students->pdata[index];
        // An id shows that the name says more than the path does.
        if (student->entrant < 0)
            fprintf(stderr, "skipped %s: %s\n",
                    student->id || !student->source ? student->name : student->source,
                    student->reason);
    }
    for (guint index = 0; index < contest->skipped->len; index++) {
        const Skipped *skipped = contest->skipped->pdata[index];
        fprintf(stderr, "skipped %s: %s\n", skipped->path, skipped->why);
    }
    for (char **warning = (char **)contest->warnings->pdata; *warning; warning++)
        fprintf(stderr, "warning: %s\n", *warning);
    for (int index = 0; index < (int)contest->entrants->len; index++) {
        const Entrant *entrant = contest_entrant(contest, index);
        for (char **warning = (char **)entrant->warnings->pdata; *warning; warning++)
            fprintf(stderr, "warning: %s: %s\n", entrant->name, *warning);
    }
}

void summary_print_report_path(const char *folder) {
    g_autofree char *path = g_build_filename(folder, "report.html", NULL);
    g_autofree char *shown = text_plain(path, G_MAXSIZE);
    printf("The report is %s\n", shown);
}
