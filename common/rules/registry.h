// The games that Parlor knows: those in proto/view.proto, in its order.
#pragma once

#include "common/rules/settings.h"
#include "view.pb-c.h"

// Ends with NULL.
extern const Game *const registry_games[];

// In any letter case. The error lists the games.
const Game *registry_find(const char *name, GError **error);
// The game that is this far on in the list, round its ends.
const Game *registry_next(const Game *game, int steps);

// The game's own view message inside a View; NULL if it is absent or another game's.
const ProtobufCMessage *registry_unwrap_view(const Game *game, const Parlor__View *view);
Parlor__View registry_wrap_view(const ProtobufCMessage *view);
