// The settings of sheep, and how a map's name becomes its text.
#pragma once

#include "common/rules/game.h"

extern const Setting sheep_options[];
extern const Preset sheep_presets[];
extern const Pacing sheep_pacing;

bool sheep_options_resolve(Settings *settings, int seats, const Seed *seed, GError **error);
