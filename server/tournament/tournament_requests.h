// What clients ask of a tournament.
#pragma once

#include "server/tournament/tournament_index.h"

typedef void TournamentRequestHandler(TournamentIndex *tournaments, Client *client,
                                      const Parlor__ClientMessage *message);

TournamentRequestHandler tournament_requests_create, tournament_requests_enter,
    tournament_requests_watch, tournament_requests_get, tournament_requests_leave,
    tournament_requests_start, tournament_requests_end;
