// How plain mode tells of a game. A game with no drawing is shown as JSON.
#pragma once

#include "client/core/match_model.h"

// Views are of the game's own type.
typedef struct {
    // Tells what the turn just applied did, and what all at the table need to know. `before` is
    // NULL for the first view that we see.
    void (*report)(const MatchModel *match, int seat, const void *view, const void *before);
    // Tells a seat that must move what only it needs, and returns the question; the caller frees.
    char *(*ask)(const MatchModel *match, int seat, const void *view);
    // Optional: a closing message to a seat that has resigned or whose match has ended.
    void (*part)(const MatchModel *match, int seat, const void *view);
} PlainDrawing;

// What a game with no drawing gets.
extern const PlainDrawing plain_any_game;

// The ranks and scores, and who won.
void plain_show_result(const MatchModel *match);
// The seat's legal moves, joined by commas. The caller frees it.
char *plain_legal_moves(const MatchModel *match, int seat);
