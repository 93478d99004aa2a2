#include "bot/runtime/launch.h"

#include <errno.h>
#include <unistd.h>

#include "bot/runtime/bot_parts.h"
#include "bot/sandbox/workspace.h"
#include "common/base/child.h"
#include "common/base/error.h"
#include "common/brain/process.h"

SandboxCell *launch_options(const Bot *bot, BrainOptions *options) {
    const char *const *command = (const char *const *)bot->command;
    if (bot->sandbox)
        return sandbox_cell_new(bot->sandbox,
                                &(SandboxRequest){command, bot->copy, bot->tools, false}, options);
    options->arguments = command;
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
