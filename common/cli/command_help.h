// --help, the manual page and bash completion, all made from a program's tables.
#pragma once

#include "common/cli/command.h"

// Such as "parlor play GAME [OPTION]...". The caller frees it.
char *command_help_usage(const Program *program, const Command *command);

// For one command, or with NULL for the whole program.
void command_help_print(const Program *program, const Command *command);
void command_help_print_manual(const Program *program);
void command_help_print_completion(const Program *program);
