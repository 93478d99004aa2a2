// `parlor-arena final`: a competition's best meet live, heat by heat.
#include <unistd.h>

#include "bot/arena/commands/commands.h"
#include "bot/arena/commands/final_screen.h"
#include "bot/arena/commands/final_tournament.h"
#include "bot/arena/contest/formats.h"
#include "bot/arena/contest/limits.h"
#include "bot/arena/entrants/maps.h"
#include "bot/arena/folder/finalists.h"
#include "bot/arena/folder/game_files.h"
#include "bot/arena/folder/out_folder.h"
#include "bot/arena/output/final_results.h"
#include "bot/arena/output/scoreboard.h"
#include "bot/arena/output/summary.h"
#include "bot/arena/runner/local_runner.h"
#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/base/loop.h"
#include "common/base/message.h"
#include "common/base/text.h"
#include "common/cli/signals.h"
#include "common/net/tournament_wire.h"
#include "common/rules/watched_pace.h"
#include "common/tls/tls_arguments.h"

enum {
    DEFAULT_TOP = 8,
    DEFAULT_HEATS = 3,
    PAUSE_TURNS = 7, // before a heat's first turn and after its last
    MAX_PAUSE_MS = 1400,
};

static struct {
    int top, heats, pace_ms;
    char *server, *password_file, *seed;
    char **maps, **settings;
    bool no_sandbox, no_tls;
} given = {.top = DEFAULT_TOP, .pace_ms = -1};

typedef struct {
    EventLoop *loop;
    Contest *contest;
    OwnFiles *folder;
    Runner *runner;
    FinalScreen *screen;
    char code[CODE_LENGTH + 1]; // of its tournament
    bool on_terminal, has_begun, awaits_key;
    bool is_complete; // the server has named its winner, and its results are written
    int pause_ms;
    struct event *pause;
    size_t planned, played;
    Parlor__Tournament *tournament; // as the server told it last; NULL until it has
    GError *error;
} Final;

static bool is_over(const Final *final) {
    return final->played == final->contest->matchups->len;
}

static void stop(void *context) {
    event_base_loopbreak(((Final *)context)->loop);
}

static void on_failed(void *context, const GError *error) {
    Final *final = context;
    if (!final->error)
        final->error = g_error_copy(error);
    stop(final);
}

static void start_heat(Final *final) {
    if (final->played == 0 && !final_results_set_aside(final->folder, &final->error)) {
        stop(final);
        return;
    }
    Job job = contest_job(final->contest, final->played);
    job.wants_record = true;
    job.tournament = final->code;
    if (final->runner->has_room(final->runner, &job))
        final->runner->submit(final->runner, &job);
}

static void on_start_pressed(void *context) {
    Final *final = context;
    if (final->awaits_key)
        start_heat(final);
    final->awaits_key = false;
}

// The server decides whether every heat counts: a room's host may have ended one.
static void conclude_if_over(Final *final) {
    const Parlor__Tournament *told = final->tournament;
    if (final->is_complete || final->error)
        return;
    if (told->stage == TOURNAMENT_STAGE(ABANDONED)) {
        g_autofree char *why = text_plain(told->note, MAX_CHAT_CHARACTERS);
        error_failure(&final->error, "The server has ended the final. %s", why);
    } else if (told->stage == TOURNAMENT_STAGE(FINISHED) && is_over(final)) {
        final->is_complete = final_results_write(final->folder, final->contest, &final->error);
    }
    if (final->error || (final->is_complete && !final->screen))
        stop(final);
}

static void plan_heat(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                      void *context) {
    Final *final = context;
    final_tournament_plan_heat(local_runner_link(final->runner), final->code, final->contest,
                               final->played);
}

static void open_show(Final *final) {
    static const FinalScreenHandlers handlers = {.start_pressed = on_start_pressed, .closed = stop};
    g_autofree char *code = text_plain(final->tournament->tournament, CODE_LENGTH);
    g_strlcpy(final->code, code, sizeof final->code);
    g_autoptr(GError) error = NULL;
    if (final->on_terminal)
        final->screen = final_screen_open(final->loop, local_runner_link(final->runner), code,
                                          &handlers, final, &error);
    else if (given.server)
        printf("tournament %s\n", code);
    if (error)
        on_failed(final, error);
    clock_arm(final->pause, 0);
}

static void on_tournament_changed(void *context, const Parlor__Tournament *tournament) {
    Final *final = context;
    bool is_first = !final->tournament;
    if (!is_first)
        parlor__tournament__free_unpacked(final->tournament, NULL);
    final->tournament = message_copy(tournament);
    if (is_first)
        open_show(final);
    conclude_if_over(final);
    if (!tournament_wire_planned_heat(tournament) || tournament->round <= final->planned)
        return;
    final->planned = tournament->round;
    final->awaits_key = final->screen;
    if (final->screen)
        return;
    scoreboard_print(tournament);
    start_heat(final);
}

// The show begins once every finalist is prepared.
static void on_room(void *context) {
    Final *final = context;
    Job first = contest_job(final->contest, 0);
    if (final->has_begun || !final->runner->has_room(final->runner, &first))
        return;
    final->has_begun = true;
    final_tournament_create(local_runner_link(final->runner), final->contest);
}

static void on_started(void *context, const Job *job G_GNUC_UNUSED, const char *match) {
    g_autofree char *code = text_plain(match, CODE_LENGTH);
    if (!((const Final *)context)->screen)
        printf("match %s\n", code);
    fflush(stdout);
}

static void on_finished(void *context, const Job *job, const JobResult *result) {
    Final *final = context;
    Matchup *matchup = contest_matchup(final->contest, job->number);
    final->played++;
    matchup_set_result(matchup, result->outcomes);
    g_autoptr(GError) error = NULL;
    if (!game_files_write(final->folder, final->contest, matchup, result, &error))
        on_failed(final, error);
    if (!is_over(final))
        clock_arm(final->pause, final->pause_ms);
    conclude_if_over(final);
}

static void print_ending(const Final *final) {
    if (!final->is_complete) {
        g_autofree char *seed = g_shell_quote(final->contest->seed);
        if (final->tournament)
            printf("The final stopped at heat %zu of %u, and has no winner.\n"
                   "To hold it again with the same deals, add:\n--seed %s\n",
                   MAX(final->planned, 1), final->contest->matchups->len, seed);
        fflush(stdout);
        return;
    }
    scoreboard_print(final->tournament);
    summary_print_faults(final->contest, stdout);
    summary_print_report_path(own_files_folder(final->folder));
}

static void run_heats(Final *final) {
    static const RunnerHandlers handlers = {.finished = on_finished,
                                            .room = on_room,
                                            .failed = on_failed,
                                            .started = on_started,
                                            .tournament_changed = on_tournament_changed};
    final->runner->handlers = &handlers;
    final->runner->context = final;
    g_autoptr(Signals) signals = signals_stop_loop(final->loop);
    final->pause = evtimer_new(final->loop, plan_heat, final);
    event_base_dispatch(final->loop);
    if (final->screen && !final_screen_close(final->screen) && !final->error)
        error_failure(&final->error, "The screen failed.");
    event_free(final->pause);
}

static bool hold(Contest *contest, OwnFiles *folder, Sandbox *sandbox, GError **error) {
    g_autofree char *password = NULL;
    if (given.password_file && !(password = link_read_password_file(given.password_file, error)))
        return false;
    g_autoptr(EventLoop) loop = event_base_new();
    Final final = {.loop = loop, .contest = contest, .folder = folder};
    final.on_terminal = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    bool is_watched = final.on_terminal || given.server;
    int watched_ms = is_watched ? watched_pace_turn_ms(contest_map(contest, 0)->settings, 0) : 0;
    int pace_ms = given.pace_ms >= 0 ? given.pace_ms : watched_ms;
    final.pause_ms = MIN(PAUSE_TURNS * pace_ms, MAX_PAUSE_MS);
    LocalRunnerOptions options = {.jobs = local_runner_default_jobs(),
                                  .sandbox = sandbox,
                                  .has_audience = true,
                                  .pace = {.turn_ms = pace_ms, .opening_ms = final.pause_ms},
                                  .organiser = "the final",
                                  .server = given.server,
                                  .no_tls = given.no_tls,
                                  .room_password = given.server ? password : NULL};
    g_autoptr(Runner) runner = final.runner = local_runner_new(loop, &options, error);
    if (!runner || !contest_add_bots_to(contest, runner, error))
        return false;
    run_heats(&final);
    print_ending(&final);
    if (final.error)
        g_propagate_error(error, final.error);
    if (final.tournament)
        parlor__tournament__free_unpacked(final.tournament, NULL);
    return !final.error;
}

// The competition's settings, a map that nobody has seen with a start for each, and then what the
// user gives.
static bool lay_out(Contest *contest, char **kept_settings, GError **error) {
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    g_strv_builder_addv(list, (const char **)kept_settings);
    if (contest_map_setting(contest->game) && !given.maps)
        g_strv_builder_add(list, "map=random");
    if (settings_find(contest->game, "own_starts", NULL))
        g_strv_builder_add(list, "own_starts=1");
    if (given.settings)
        g_strv_builder_addv(list, (const char **)given.settings);
    g_auto(GStrv) settings = g_strv_builder_end(list);
    if (!contest_check_seed(given.seed, error) || !maps_load(contest, settings, given.maps, error))
        return false;
    contest_set_seed(contest, given.seed);
    // An audience counts points, which will do unless one map could outweigh another.
    if (contest->maps->len == 1)
        contest->rank_by = MEASURE_SCORE;
    bool few_heats = contest->format == FORMAT_SHARED && contest->maps->len == 1;
    return formats_lay_out(contest,
                           given.heats ? given.heats
                           : few_heats ? DEFAULT_HEATS
                                       : 1,
                           error);
}

static bool run_final(char **arguments, GError **error) {
    g_autoptr(Sandbox) sandbox = NULL;
    g_auto(GStrv) settings = NULL;
    g_autoptr(Contest) contest = finalists_load(arguments[0], given.top, &settings, error);
    if (!contest || !lay_out(contest, settings, error))
        return false;
    contest->sandboxed = !given.no_sandbox;
    if (contest_needs_sandbox(contest) && !(sandbox = sandbox_open(error)))
        return false;
    summary_print_notes(contest);
    g_autofree char *path = g_build_filename(arguments[0], OUT_FOLDER_FINAL, NULL);
    g_autoptr(OwnFiles) folder = own_files_open(path, error);
    return folder && hold(contest, folder, sandbox, error);
}

static const Option options[] = {
    {"top", OPTION_NUMBER, &given.top, "N", "How many of the best take part (default: 8)", 2,
     MAX_FINALISTS},
    {"heats", OPTION_NUMBER, &given.heats, "N",
     "Heats on each map for each finalist, or each pairing", 1, MAX_HEATS},
    {"maps", OPTION_LIST, &given.maps, "FILE|FOLDER",
     "Play on these maps, and not on new random ones", 0, 0},
    {"set", OPTION_LIST, &given.settings, "KEY=VALUE", "Change a setting of the game", 0, 0},
    {"seed", OPTION_TEXT, &given.seed, "TEXT", "Deal from this seed (default: a new one)", 0, 0},
    {"pace", OPTION_NUMBER, &given.pace_ms, "MS",
     "Milliseconds between turns (default: 200, or less in long games)", 0, MAX_PACE_MS},
    {"server", OPTION_TEXT, &given.server, "HOST[:PORT]", "Play as public matches on this server",
     0, 0},
    {"password-file", OPTION_TEXT, &given.password_file, "FILE", "That server's room password", 0,
     0},
    TLS_OFF_OPTION(given.no_tls),
    {"no-sandbox", OPTION_FLAG, &given.no_sandbox, NULL, "Let finalists do all that you may do", 0,
     0},
    {0},
};

const Command final_command = {"final", "DIR",    1, 1, "Show a competition's best in a live final",
                               options, run_final};
