// The caps that a game cannot be made to meet on cue. tests/e2e/test_sandbox.py has the rest.
#include <string.h>
#include <sys/wait.h>

#include "bot/sandbox/sandbox.h"
#include "bot/sandbox/tool.h"
#include "bot/sandbox/workspace.h"
#include "tests/unit/unit.h"

static struct event_base *loop;

static void keep_problem(void *kept, const char *problem) {
    *(char **)kept = g_strdup(problem);
    event_base_loopbreak(loop);
}

static char *tool_run(const BrainOptions *options, int limit_ms) {
    loop = event_base_new();
    char *problem = NULL;
    Tool *tool = tool_start(loop, options, limit_ms, keep_problem, &problem);
    event_base_dispatch(loop);
    tool_free(tool);
    event_base_free(loop);
    return problem;
}

static Fault (*real_watch)(void *context, pid_t root, const TreeUsage *reading, int64_t granted_ms,
                           char **why);

static Fault watch_with_no_time(void *context, pid_t root, const TreeUsage *reading,
                                int64_t granted_ms G_GNUC_UNUSED, char **why) {
    return real_watch(context, root, reading, 0, why);
}

TEST(the_cpu_time_of_a_programs_children_counts) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Sandbox) sandbox = sandbox_open(&error);
    if (!sandbox)
        fail_msg("%s", error->message);
    const char *command[] = {"sh", "-c", "while :; do :; done & wait", NULL};
    BrainOptions options = {0};
    g_autoptr(SandboxCell) cell =
        sandbox_cell_new(sandbox, &(SandboxRequest){.command = command}, &options);
    BrainGuard guard = *options.guard;
    real_watch = guard.watch;
    guard.watch = watch_with_no_time;
    options.guard = &guard;
    g_autofree char *problem = tool_run(&options, 60000);
    assert_non_null(strstr(problem, "more CPU time"));
}

TEST(a_tool_is_stopped_at_its_limit) {
    BrainOptions options = {.arguments = (const char *[]){"sleep", "60", NULL}};
    g_autofree char *problem = tool_run(&options, 1);
    assert_non_null(strstr(problem, "It was stopped"));
}

TEST(a_sandbox_at_rest_has_no_process_and_wakes_again) {
    g_autoptr(Sandbox) sandbox = sandbox_open(NULL);
    for (int round = 0; round < 2; round++) {
        char *home = workspace_claim(NULL);
        const char *script = "raise SystemExit(open('/proc/self/cmdline').read().split('\\0')[1])";
        assert_true(workspace_write(home, "a.py", script, strlen(script), false, NULL));
        const char *command[] = {"python3", SANDBOX_HOME "/a.py", NULL};
        SandboxRequest request = {command, home, .python_arguments = command + 1};
        BrainOptions options = {0};
        SandboxCell *cell = sandbox_cell_new(sandbox, &request, &options);
        sandbox_rest(sandbox);
        g_autofree char *problem = tool_run(&options, 60000);
        assert_string_equal(problem, SANDBOX_TOOLS "/fork_server.py");
        sandbox_cell_free(cell);
        workspace_release(home);
        sandbox_rest(sandbox);
        assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cpu_time_of_a_programs_children_counts),
        cmocka_unit_test(a_tool_is_stopped_at_its_limit),
        cmocka_unit_test(a_sandbox_at_rest_has_no_process_and_wakes_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
