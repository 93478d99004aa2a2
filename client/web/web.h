// `parlor web`: the gateway through which browsers play and watch.
#pragma once

#include "common/command_line.h"

extern const Command web_command;
