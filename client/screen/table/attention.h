// What calls for the user at a table: the start, their turn, and a rival who idles.
#pragma once

#include "client/screen/app/app.h"
#include "client/screen/table/scene.h"

// Plain data; starts as zeros.
typedef struct {
    int64_t warning_ends_ms;
    int64_t waiting_since_ms; // for others to move; 0 while the move is ours
} Attention;

// Call on every Table but the first.
void attention_take_table(Attention *attention, Page *page, const Parlor__Table *before,
                          const MatchModel *match);
// Rings for a turn that was long in coming, and draws the table's note over the status row.
void attention_draw(Attention *attention, const Scene *scene, Area row);
bool attention_key(App *app, const MatchModel *match, Key key);
