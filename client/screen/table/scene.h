// What every game's screen has, live or replayed: the players, the chat and the result.
#pragma once

#include "client/drawing/screen_drawing.h"
#include "client/screen/table/chat.h"

// The match must outlive the scene.
Scene *scene_new(const MatchModel *match);
void scene_free(Scene *scene);

// Shows the drawing a step of the match's past, unless it has seen a later one.
void scene_see(Scene *scene, const Parlor__State *state);
void scene_forget(Scene *scene);

// Leaves the last row to the caller, and returns the game's part. The chat may be NULL.
Area scene_draw(Scene *scene, Area whole, const Chat *chat);
bool scene_key(Scene *scene, Key key);
// The rules, the game's keys if it is played, and then these. The caller frees it.
char *scene_help(const Scene *scene, const char *keys);
