// The commands of parlor-arena.
#pragma once

#include "common/cli/command_line.h"

extern const Command match_command, run_command, check_command, final_command, worker_command;
extern const Command league_command, league_close_command;
