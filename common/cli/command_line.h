// Parses a program's arguments by its tables, and runs the command that they name.
#pragma once

#include "common/cli/command.h"

// All of main(): sets the locale, starts libsodium, ignores SIGPIPE and SIGXFSZ, parses and runs.
int command_line_run(const Program *program, char **argv);
