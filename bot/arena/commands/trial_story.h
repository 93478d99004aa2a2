// Tells a bot's author what happened in a trial game.
#pragma once

#include "bot/arena/commands/trial.h"

void trial_story_print(const TrialResult *result, const Settings *settings, int seat);
// Keeps the game in the user's cache, in place of the last one of that name, and says how to see
// it.
void trial_story_offer_replay(const TrialResult *result, const char *name);
// Quotes the start and the end of a text under a title, unless it is empty.
void trial_story_quote(const char *title, const char *text);
