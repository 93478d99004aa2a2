// The page of a tournament. It opens each of the user's games above itself, and closes it again.
#pragma once

#include "client/screen/app/app.h"
#include "client/tournament/tournament_request.h"

// Takes the request.
void tournament_page_open(App *app, TournamentRequest *request);
// For App.open_tournament.
void tournament_page_open_code(App *app, const char *code, bool enters);
