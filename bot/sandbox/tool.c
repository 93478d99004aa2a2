#include "bot/sandbox/tool.h"

#include "bot/sandbox/limits.h"
#include "common/base/child.h"
#include "common/base/clock.h"
#include "common/brain/process.h"

static void wake(int descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                 void *context G_GNUC_UNUSED) {
}

// Returns NULL once the process has ended by itself, or else why it must be stopped.
static char *await(struct event *changed, BrainProcess *process, const BrainGuard *guard,
                   int limit_ms) {
    g_autoptr(GError) error = NULL;
    if (!brain_process_start(process, &error))
        return g_strdup(error->message);
    brain_process_close_input(process);
    int64_t deadline = clock_now_ms() + limit_ms;
    while (!brain_process_pipes(process)->exited) {
        char *why = NULL;
        if (guard && guard->watch(guard->context, limit_ms, &why))
            return why;
        if (clock_now_ms() > deadline)
            return g_strdup_printf("It was stopped after %d seconds.", limit_ms / 1000);
        clock_arm(changed, SANDBOX_WATCH_MS);
        event_base_loop(event_get_base(changed), EVLOOP_ONCE);
    }
    return NULL;
}

char *tool_run(const BrainOptions *options, int limit_ms) {
    struct event_base *loop = event_base_new();
    struct event *changed = evtimer_new(loop, wake, NULL);
    g_autoptr(BrainLog) log = brain_log_new();
    BrainProcess *process = brain_process_new(loop, options, log, changed);
    g_autofree char *stopped = await(changed, process, options->guard, limit_ms);
    int wait_status = brain_process_pipes(process)->wait_status;
    brain_process_free(process);
    event_free(changed);
    event_base_free(loop);

    if (!stopped && wait_status == 0)
        return NULL;
    g_autofree char *said = brain_log_text(log);
    if (!stopped && !*said)
        return child_describe_status(wait_status);
    return g_strstrip(g_strconcat(said, stopped, NULL));
}
