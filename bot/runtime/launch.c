#include "bot/runtime/launch.h"

#include <errno.h>
#include <unistd.h>

#include "bot/runtime/bot_parts.h"
#include "bot/sandbox/workspace.h"
#include "common/base/child.h"
#include "common/base/error.h"
#include "common/brain/process.h"

static SandboxCell *place_in_sandbox(const Bot *bot, BrainOptions *options) {
    SandboxRequest request = {.command = (const char *const *)bot->command,
                              .home = bot->copy,
                              .tools = bot->tools,
                              .wants_numpy = bot->wants_numpy};
    if (bot->kind == BOT_COURSE_BRAIN)
        request.python_arguments = request.command + 1;
    else if (bot->kind == BOT_PYTHON)
        request.python_arguments = request.command + g_strv_length(bot->command) - 1;
    return sandbox_cell_new(bot->sandbox, &request, options);
}

SandboxCell *launch_options(const Bot *bot, BrainOptions *options) {
    options->short_views = bot->kind == BOT_COURSE_BRAIN;
    if (bot->sandbox)
        return place_in_sandbox(bot, options);
    options->arguments = (const char *const *)bot->command;
    options->folder = bot->files ? bot->home : NULL;
    return NULL;
}

bool launch_in_our_place(const Bot *bot, GError **error) {
    g_auto(GStrv) environment = brain_process_environment(NULL);
    workspace_keep_across_exec();
    child_restore_signals();
    if (!bot->files || chdir(bot->home) == 0)
        execve(bot->command[0], bot->command, environment);
    return error_failure(error, "Cannot start %s: %s.", bot->command[0], g_strerror(errno));
}
