// Which of an entrant's games stand out, and which of them its own page has room for.
#pragma once

#include "bot/arena/report/report_content.h"

// One seat of one of the report's games.
typedef struct {
    size_t game;
    int seat;
    bool is_worst, is_best; // of the entrant's games on that map; exactly one game is each
    int cause;              // the entrant's faults of one cause share a number, from 1; else 0
    bool is_handed_back;    // the entrant's page carries its replay
} Appearance;

// For each entrant, a GArray of Appearance in the order of the games. The caller unrefs it.
GPtrArray *notable_games_find(const Report *report);
