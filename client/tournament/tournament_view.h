// What plain mode and the screen both read out of a Tournament message.
#pragma once

#include "client/core/server_message.h"
#include "common/net/tournament_wire.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Parlor__Tournament, message_free)

bool tournament_view_is_heats(const Parlor__Tournament *tournament);
// Whether ranks and points say anything yet.
bool tournament_view_has_results(const Parlor__Tournament *tournament);
bool tournament_view_has_tie_breaks(const Parlor__Tournament *tournament);
// A static sentence on why the reader is not playing just now; may be "".
const char *tournament_view_own_state(const Parlor__Tournament *tournament);

// The caller frees these. "3", "2.5" or "7.33".
char *tournament_view_points(double points);
// "ada, bob", and once it is decided "ada: 3, bob: 1"; with its note.
char *tournament_view_pairing(const Parlor__TournamentPairing *pairing);
