// A game of sheep for tests, played straight on the rules.
#pragma once

#include "bot/strategies/strategy.h"
#include "common/games/sheep/rules.h"
#include "sheep.pb-c.h"

typedef struct {
    void *state;
    Scratch *scratch;
    const Parlor__SheepView *view; // always the current one
} SheepMatch;

// `map` is a built-in name or a map's text.
SheepMatch *sheep_match_new(const char *map, int seats, int ticks, int seed);
void sheep_match_free(SheepMatch *match);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SheepMatch, sheep_match_free)

void sheep_match_apply(SheepMatch *match, const Move *moves);
// Each word is a tick, with one of the letters u, d, l, r and s for each seat: "rs rl".
void sheep_match_play(SheepMatch *match, const char *ticks);
void sheep_match_retire(SheepMatch *match, int seat);

// What the seat would be asked now.
Question sheep_match_question(const SheepMatch *match, int seat);
// Plays to the end with a bot for each seat.
void sheep_match_run(SheepMatch *match, const Strategy *const *bots);
