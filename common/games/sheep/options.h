// The settings of sheep, and how a map's name becomes its text.
#pragma once

#include "common/rules/settings.h"

extern const Setting sheep_options[];

bool sheep_options_resolve(Settings *settings, const Seed *seed, GError **error);
