// What the page of a tournament shows: its heading, standings, tables, bracket or podium.
#pragma once

#include "client/screen/app/app.h"
#include "client/screen/canvas/widgets.h"
#include "client/tournament/tournament_view.h"

// Plain data.
typedef struct {
    Parlor__Tournament *tournament; // NULL until the server has answered
    int64_t arrived_ms;
    Picker tables;
    int first_place; // in sight
    bool hides_bracket;
} TournamentScene;

void tournament_scene_draw(TournamentScene *scene, const App *app, Area whole, const char *prompt);
// The latest round's pairings.
int tournament_scene_table_count(const TournamentScene *scene);
// NULL if there is none at the cursor.
const Parlor__TournamentPairing *tournament_scene_chosen(const TournamentScene *scene);
