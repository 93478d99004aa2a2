// Whether a match's settings are those on which results can be compared.
#pragma once

#include "common/rules/settings.h"

// Whether they give the match that the defaults would give with this seed, but for the countdown
// and the choice among built-in files. They must pass settings_check, and may be resolved.
bool settings_are_standard(const Settings *settings, int seats, bool for_people, const Seed *seed);
