// The commands of parlor-arena that this folder implements.
#pragma once

#include "common/cli/command_line.h"

extern const Command match_command, run_command, final_command;
