// The local runner as a long-lived caller uses it: bots come and go while games run.
#include <fcntl.h>
#include <sodium.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bot/arena/runner/local_runner.h"
#include "bot/sandbox/workspace.h"
#include "common/base/loop.h"
#include "common/cli/signals.h"
#include "common/rules/registry.h"
#include "tests/unit/unit.h"

#define STAYS "exec:while read line; do echo stay; done"

typedef struct {
    EventLoop *loop;
    Runner *runner;
    Settings *settings;
    char *folder;
    int finished, faults;
    const Bot *failed_bot;
} Caller;

static void on_finished(void *context, const Job *job G_GNUC_UNUSED, const JobResult *result) {
    Caller *caller = context;
    caller->finished++;
    caller->faults += *result->outcomes[0]->fault != '\0';
}

static void on_room(void *context G_GNUC_UNUSED) {
}

static void on_failed(void *context G_GNUC_UNUSED, const GError *error) {
    fail_msg("%s", error->message);
}

static void on_bot_failed(void *context, const Bot *bot, const GError *error G_GNUC_UNUSED) {
    ((Caller *)context)->failed_bot = bot;
}

static int set_up(void **state) {
    static const RunnerHandlers handlers = {
        .finished = on_finished, .room = on_room, .failed = on_failed, .bot_failed = on_bot_failed};
    Caller *caller = *state = g_new0(Caller, 1);
    caller->loop = event_base_new();
    caller->folder = workspace_claim(NULL);
    caller->settings = settings_new(registry_find("sheep", NULL));
    settings_set(caller->settings, "ticks", "3", NULL);
    caller->runner = local_runner_new(caller->loop, &(LocalRunnerOptions){.jobs = 2}, NULL);
    caller->runner->handlers = &handlers;
    caller->runner->context = caller;
    return 0;
}

static int tear_down(void **state) {
    Caller *caller = *state;
    runner_free(caller->runner);
    settings_free(caller->settings);
    workspace_release(caller->folder);
    event_base_free(caller->loop);
    g_free(caller);
    return 0;
}

static Bot *add(Caller *caller, const char *argument) {
    Bot *bot = bot_open(argument, NULL, NULL);
    assert_true(caller->runner->add_bot(caller->runner, bot, NULL));
    return bot;
}

static Job job_of(const Caller *caller, const Bot *bot) {
    return (Job){.settings = caller->settings,
                 .seed = "1",
                 .seat_count = 1,
                 .bots = {bot},
                 .names = {"ada"}};
}

static void submit(Caller *caller, const Bot *bot) {
    Job job = job_of(caller, bot);
    while (!caller->runner->has_room(caller->runner, &job))
        event_base_loop(caller->loop, EVLOOP_ONCE);
    caller->runner->submit(caller->runner, &job);
}

static void wait_for_games(Caller *caller, int games) {
    while (caller->finished < games)
        event_base_loop(caller->loop, EVLOOP_ONCE);
    assert_int_equal(caller->faults, 0);
}

static void bots_come_and_go_while_games_run(void **state) {
    Caller *caller = *state;
    for (int game = 0; game < 12; game++) {
        g_autoptr(Bot) bot = add(caller, game % 4 == 3 ? "grazer" : STAYS);
        submit(caller, bot);
        caller->runner->drop_bot(caller->runner, bot);
        Job another = job_of(caller, bot);
        assert_false(caller->runner->has_room(caller->runner, &another));
    }
    wait_for_games(caller, 12);
}

static void games_go_on_while_a_compiler_hangs(void **state) {
    Caller *caller = *state;
    g_autofree char *header = g_build_filename(caller->folder, "endless.h", NULL);
    g_autofree char *source = g_build_filename(caller->folder, "slow.c", NULL);
    assert_int_equal(mkfifo(header, 0600), 0);
    assert_true(g_file_set_contents(source, "#include \"endless.h\"\n", -1, NULL));
    g_autoptr(Bot) quick = add(caller, STAYS);
    g_autoptr(Bot) slow = add(caller, source);
    int games = 0, writer = -1;
    for (; writer < 0; writer = open(header, O_WRONLY | O_NONBLOCK | O_CLOEXEC)) {
        submit(caller, quick);
        wait_for_games(caller, ++games);
        assert_null(bot_problem(slow));
    }
    submit(caller, quick);
    wait_for_games(caller, ++games);
    Job job = job_of(caller, slow);
    assert_false(caller->runner->has_room(caller->runner, &job));

    g_autoptr(Bot) next = add(caller, STAYS);
    caller->runner->drop_bot(caller->runner, slow);
    submit(caller, next);
    wait_for_games(caller, ++games);
    close(writer);
}

static void a_missing_interpreter_stops_only_its_own_bot(void **state) {
    Caller *caller = *state;
    g_autofree char *source = g_build_filename(caller->folder, "bot.js", NULL);
    g_autofree char *path = g_strdup(g_getenv("PATH"));
    assert_true(g_file_set_contents(source, "", -1, NULL));
    g_setenv("PATH", caller->folder, true);
    g_autoptr(Bot) script = add(caller, source);
    while (caller->failed_bot != script)
        event_base_loop(caller->loop, EVLOOP_ONCE);
    g_setenv("PATH", path, true);
    g_autoptr(Bot) other = add(caller, STAYS);
    submit(caller, other);
    wait_for_games(caller, 1);
}

static void a_released_folder_goes_at_once(void **state G_GNUC_UNUSED) {
    char *folder = workspace_claim(NULL);
    g_autofree char *path = g_strdup(folder);
    assert_true(workspace_write(folder, "a/b.py", "1", 1, false, NULL));
    workspace_release(folder);
    assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
}

int main(int count G_GNUC_UNUSED, char **arguments) {
    g_autofree char *tests_folder = g_path_get_dirname(arguments[0]);
    g_autofree char *programs = g_canonicalize_filename(tests_folder, NULL);
    g_autofree char *path = g_strconcat(programs, "/../bin:", g_getenv("PATH"), NULL);
    g_setenv("PATH", path, true);
    signals_ignore_write_failures();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(bots_come_and_go_while_games_run, set_up, tear_down),
        cmocka_unit_test_setup_teardown(games_go_on_while_a_compiler_hangs, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_missing_interpreter_stops_only_its_own_bot, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_released_folder_goes_at_once, set_up, tear_down),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
