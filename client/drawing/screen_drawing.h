// How the screen shows a game and reads its keys. A game with no drawing is shown as
// its view's fields, beside a list of the legal moves.
#pragma once

#include "client/core/match_model.h"
#include "client/screen/canvas/bar.h"
#include "client/screen/canvas/shapes.h"

typedef struct ScreenDrawing ScreenDrawing;
typedef char MoveText[MAX_MOVE_BYTES + 1];

// A match as it is shown, live or replayed.
typedef struct {
    const MatchModel *match;
    const ScreenDrawing *drawing;
    int seat;           // whose view is shown; it may be SPECTATOR
    bool may_move;      // that seat must move, and the user does it
    MoveText selection; // what Enter would play; these three last for one turn
    MoveText hint;
    MoveText sent;
    MoveText heading; // what the server repeats for the seat on paced ticks
    void *memory;     // the drawing's own: zeros at first
    // Does nothing unless that seat of ours must move. Where ticks are paced, it steers.
    void (*play)(void *context, int seat, const char *move);
    void (*press)(void *context, const char *move);
    void *context;

    GHashTable *lost_cells; // the set that a review shades, counted row by row

    uint32_t steps_seen;
    bool result_toggled; // by Tab
    bool result_hidden;  // as last drawn
    char *epilogue;
} Scene;

// All but `draw` and `key` are optional. They are called only when the scene's seat has a view.
struct ScreenDrawing {
    const char *keys; // for the help: lines of keys, a tab and what they do
    size_t memory_size;
    // Gets the first own seat's, or the spectator's, views in order. A long match may skip some.
    void (*see)(void *memory, const void *view);
    // Also adds its keys to the bar.
    void (*draw)(Scene *scene, Area area);
    // Enter and Escape come here only if nothing is selected.
    bool (*key)(Scene *scene, Key key);
    // Columns that it cannot do without.
    int (*least_width)(const Scene *scene);
    // Columns that show it whole. Long names in the panel may take the rest.
    int (*whole_width)(const Scene *scene);
    // Rows that show it whole once the game is over. The result is cut short to leave them.
    int (*whole_height)(const Scene *scene);
    // These return text for the caller to free, or NULL.
    char *(*score)(const Scene *scene, int seat);
    char *(*epilogue)(const Scene *scene);
};

// What a game with no drawing gets.
extern const ScreenDrawing screen_any_game;

const void *scene_view(const Scene *scene);
// The view of a seat that stays the same all through a hot seat, and that seat (0 for a spectator).
const void *scene_steady_view(const Scene *scene);
int scene_steady_seat(const Scene *scene);
// The seat's colour, which in a tournament is its entrant's.
Ink scene_ink(const Scene *scene, int seat);
// Whether the user has a seat in a match that goes on.
bool scene_is_played(const Scene *scene);

void scene_play(Scene *scene, const char *move);
// For a move that one key makes: holding the key down plays it once.
void scene_press(Scene *scene, const char *move);
void scene_select(Scene *scene, const char *move);
// Selects the move, or plays it if it is selected already.
void scene_select_or_play(Scene *scene, const char *move);
// Moves the selection this far through the legal moves, and round their ends.
void scene_select_next(Scene *scene, int steps);
