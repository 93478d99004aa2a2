#include "bot/arena/commands/competition.h"

#include "bot/arena/commands/play_contest.h"
#include "bot/arena/contest/formats.h"
#include "bot/arena/folder/former_entrants.h"
#include "bot/arena/folder/out_folder.h"
#include "bot/arena/folder/unpacked_bots.h"
#include "bot/arena/output/changes.h"
#include "bot/arena/output/grades.h"
#include "bot/arena/output/result_files.h"
#include "bot/arena/output/summary.h"
#include "bot/arena/queue/queue.h"
#include "bot/arena/runner/local_runner.h"
#include "common/base/loop.h"

enum {
    SHORTEST_SAFE_SEED = 20 // characters
};

static size_t count_played(const Contest *contest) {
    size_t played = 0;
    for (size_t index = 0; index < contest->matchups->len; index++)
        played += contest_matchup(contest, index)->state == MATCHUP_PLAYED;
    return played;
}

static void print_plan(const Contest *contest, const Contest *kept, size_t early_crashes) {
    summary_print_notes(contest);
    if (kept)
        changes_print(kept, contest);
    printf("%s, %s: %s, ", contest->game->name, format_name(contest->format),
           COUNTED(contest->entrants->len, "entrant"));
    if (contest_map_setting(contest->game))
        printf("%s, ", COUNTED(contest->maps->len, "map"));
    size_t played = count_played(contest);
    printf(played ? "%s, %zu already played\n" : "%s\n", COUNTED(contest->matchups->len, "game"),
           played);
    if (early_crashes > 0)
        printf("Playing again: %s in which an entrant crashed before its first move.\n",
               COUNTED(early_crashes, "game"));
    fflush(stdout);
}

// The sandbox that this opens, if any, must outlive the contest's bots.
static Runner *open_runner(EventLoop *loop, const Contest *contest,
                           const CompetitionOptions *options, Sandbox **sandbox, GError **error) {
    if (options->queue)
        return queue_new(loop, options->queue, options->no_tls, contest_needs_sandbox(contest),
                         error);
    if (contest_needs_sandbox(contest) && !(*sandbox = sandbox_open(error)))
        return NULL;
    LocalRunnerOptions local = {.jobs = options->jobs ? options->jobs : local_runner_default_jobs(),
                                .sandbox = *sandbox};
    return local_runner_new(loop, &local, error);
}

static bool play(Contest *contest, OwnFiles *folder, const CompetitionOptions *options,
                 Sandbox **sandbox, GError **error) {
    if (count_played(contest) == contest->matchups->len)
        return true;
    g_autoptr(EventLoop) loop = event_base_new();
    g_autoptr(Runner) runner = open_runner(loop, contest, options, sandbox, error);
    PlayOptions playing = {.folder = folder, .wants_records = true};
    return runner && play_contest(loop, contest, runner, &playing, error);
}

static bool publish(const Contest *contest, OwnFiles *folder, GError **error) {
    g_autofree Placing *placings = contest_standings(contest);
    if (!result_files_write(contest, placings, folder, error) ||
        !grades_write(contest, placings, folder, error))
        return false;
    summary_print_table(contest, placings);
    summary_print_faults(contest, stdout);
    size_t without_bot = 0;
    for (guint index = 0; index < contest->students->len; index++)
        without_bot += ((Student *)contest->students->pdata[index])->entrant < 0;
    if (without_bot > 0)
        printf("No bot played for %s. grades.csv and the report say why.\n",
               COUNTED(without_bot, "student"));
    if (contest->skipped->len > 0)
        printf("Skipped: %u of the files and folders. Look in the report for a missing entrant.\n",
               contest->skipped->len);
    summary_print_report_path(own_files_folder(folder));
    return true;
}

bool competition_hold(Contest *contest, const CompetitionOptions *options, Sandbox **sandbox,
                      GError **error) {
    g_autoptr(OwnFiles) folder = out_folder_claim(options->out, contest, options->seed, error);
    if (!folder || !formats_lay_out(contest, contest->games, error) ||
        !unpacked_bots_keep(folder, contest, error) || !out_folder_save(folder, contest, error))
        return false;
    if (g_utf8_strlen(contest->seed, -1) < SHORTEST_SAFE_SEED)
        contest_warn(contest->warnings,
                     "An entrant could guess so short a seed, and know every deal. Without --seed, "
                     "a new competition draws a safe one.");
    if (contest->format == FORMAT_ROUND_ROBIN && !contest->pairings_have_own_deals)
        contest_warn(
            contest->warnings,
            "All pairings in this folder play the same deals, so a page that you have handed back "
            "tells a changed or added entrant its deals. In a new --out folder they do not.");
    size_t early_crashes = 0;
    if (!game_files_resume(folder, contest, options->again, &early_crashes, error))
        return false;
    print_plan(contest, options->kept, early_crashes);
    return play(contest, folder, options, sandbox, error) && publish(contest, folder, error) &&
           (!options->erases_former_entrants || former_entrants_erase(folder, contest, error));
}
