// What every screen says of a tournament, in words. The texts are in the server's scratch.
#pragma once

#include "server/tournament/tournament.h"

char *tournament_title(const Tournament *tournament);
char *tournament_heading(Tournament *tournament);
// What the standings are ranked by, and a row's.
char *tournament_figure_name(const Tournament *tournament);
char *tournament_figure(const Tournament *tournament, const PointsRow *row);
// What it waits for, or why it ended early; may be "".
char *tournament_note(Tournament *tournament);
