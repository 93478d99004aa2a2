// parlor-arena: matches and competitions between bots.
#include "bot/arena/commands/commands.h"

static const Command *const commands[] = {
    &league_command, &match_command,  &run_command,          &check_command,
    &final_command,  &worker_command, &league_close_command, NULL,
};

int main(int argc G_GNUC_UNUSED, char **argv) {
    static const Program program = {
        .name = "parlor-arena",
        .summary = "play bots against each other, from one match to a whole competition",
        .description =
            "A BOT is a built-in name (parlor-bot --list), a .py, .js or .c file, an executable, a "
            "folder with an executable `run` or a sauehjerne.py, or exec:COMMAND. The games are "
            "played on a private server that parlor-arena starts. A bot's fault is a result, and "
            "does not change the exit status.",
        .commands = commands,
    };
    return command_line_run(&program, argv);
}
