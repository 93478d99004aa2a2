// `parlor-arena check`: plays a bot briefly and says in a beginner's words what is wrong.
#pragma once

#include "common/cli/command_line.h"

extern const Command check_command;
