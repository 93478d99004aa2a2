// A tournament's standings, podium and bracket, drawn from the server's message as it is.
#pragma once

#include "client/screen/canvas/shapes.h"
#include "client/tournament/tournament_view.h"

// From that place on. The reader's own row is always in sight.
void standings_drawing_list(const Parlor__Tournament *tournament, Area area, int first_place);
void standings_drawing_podium(const Parlor__Tournament *tournament, Area whole);

// Whether it is a knockout whose latest round fits in so many rows.
bool standings_drawing_has_bracket(const Parlor__Tournament *tournament, int rows);
// `chosen` is highlighted, and may be NULL.
void standings_drawing_bracket(const Parlor__Tournament *tournament, Area area,
                               const Parlor__TournamentPairing *chosen);
