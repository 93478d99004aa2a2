// Settings as people meet them: chosen by a preset's name, and told in words.
#pragma once

#include "common/rules/settings.h"

// The one at `index`, or NULL past the last.
const Preset *presets_entry(const Game *game, int index);
// With `keep_given`, it sets only what has not been given.
void presets_apply(const Preset *preset, Settings *settings, bool keep_given);
// The one that these settings agree with, or NULL.
const Preset *presets_find(const Settings *settings);

// Such as "15 rounds, 10 s a move"; empty if there is nothing to say. The caller frees it.
char *presets_summarise(const Settings *settings);
// The same for only what a preset sets.
char *presets_describe(const Game *game, const Preset *preset);
