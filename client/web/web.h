// `parlor web`: the gateway through which browsers play and watch.
#pragma once

#include "common/cli/command_line.h"

extern const Command web_command;
