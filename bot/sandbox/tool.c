#include "bot/sandbox/tool.h"

#include "bot/sandbox/limits.h"
#include "common/base/child.h"
#include "common/base/clock.h"
#include "common/brain/process.h"

struct Tool {
    BrainProcess *process;
    BrainLog *log;
    const BrainGuard *guard;
    struct event *changed;
    int limit_ms;
    FairClock clock;
    bool was_failed_by_machine;
    char *stopped; // why, if it did not end by itself
    ToolDone *done;
    void *context;
};

// NULL while the program may go on.
static char *find_cause_to_stop(Tool *tool) {
    char *why = NULL;
    pid_t root = brain_process_root(tool->process);
    if (tool->guard && tool->guard->watch(tool->guard->context, root, NULL, tool->limit_ms, &why))
        return why;
    if (!brain_process_read_clock(tool->process, &tool->clock, false) ||
        fair_clock_has_run_out(&tool->clock))
        return g_strdup_printf("It was stopped after %d seconds.", tool->limit_ms / 1000);
    return NULL;
}

static char *describe_problem(const Tool *tool, int wait_status) {
    if (!tool->stopped && wait_status == 0)
        return NULL;
    g_autofree char *said = brain_log_text(tool->log);
    if (!tool->stopped && !*said)
        return child_describe_status(wait_status);
    return g_strstrip(g_strconcat(said, tool->stopped, NULL));
}

static void on_changed(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                       void *context) {
    Tool *tool = context;
    const BrainProcessState *state = brain_process_state(tool->process);
    if (!tool->stopped && !state->exited && !(tool->stopped = find_cause_to_stop(tool))) {
        clock_arm(tool->changed, SANDBOX_WATCH_MS);
        return;
    }
    int wait_status = state->wait_status;
    pipes_read(brain_process_pipes(tool->process));
    g_autofree char *problem = describe_problem(tool, wait_status);
    if (problem)
        brain_process_examine_end(tool->process, problem);
    if (state->machine_failure) {
        tool->was_failed_by_machine = true;
        g_free(problem);
        problem = g_strdup(state->machine_failure);
    }
    g_clear_pointer(&tool->process, brain_process_free);
    event_del(tool->changed);
    tool->done(tool->context, problem);
}

Tool *tool_start(struct event_base *loop, const BrainOptions *options, int limit_ms, ToolDone *done,
                 void *context) {
    Tool *tool = g_new(Tool, 1);
    *tool = (Tool){.log = brain_log_new(),
                   .guard = options->guard,
                   .changed = evtimer_new(loop, on_changed, tool),
                   .limit_ms = limit_ms,
                   .clock = fair_clock_start(limit_ms, 0, g_get_monotonic_time()),
                   .done = done,
                   .context = context};
    fair_clock_begin_turn(&tool->clock, g_get_monotonic_time());
    tool->process = brain_process_new(loop, options, tool->log, tool->changed);
    g_autoptr(GError) error = NULL;
    if (brain_process_start(tool->process, &error))
        brain_process_close_input(tool->process);
    else
        tool->stopped = g_strdup(error->message);
    clock_arm(tool->changed, 0);
    return tool;
}

void tool_free(Tool *tool) {
    g_clear_pointer(&tool->process, brain_process_free);
    event_free(tool->changed);
    brain_log_free(tool->log);
    g_free(tool->stopped);
    g_free(tool);
}

bool tool_was_failed_by_machine(const Tool *tool) {
    return tool->was_failed_by_machine;
}
