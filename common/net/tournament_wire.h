// What both ends of the wire say of a Tournament message.
#pragma once

#include <stdbool.h>
#include <string.h>

#include "parlor.pb-c.h"

#define HEATS_FORMAT "heats"
#define TOURNAMENT_STAGE(name) PARLOR__TOURNAMENT__STAGE__##name

static inline bool tournament_wire_is_over(const Parlor__Tournament *tournament) {
    return tournament->stage == TOURNAMENT_STAGE(FINISHED) ||
           tournament->stage == TOURNAMENT_STAGE(ABANDONED);
}

// The reader's own row, or NULL.
static inline const Parlor__TournamentStanding *
tournament_wire_own_standing(const Parlor__Tournament *tournament) {
    for (size_t place = 0; tournament->you >= 0 && place < tournament->n_standings; place++)
        if (tournament->standings[place]->entrant == (uint32_t)tournament->you)
            return tournament->standings[place];
    return NULL;
}

// The first pairing that is yet to be decided, or NULL.
static inline const Parlor__TournamentPairing *
tournament_wire_open_pairing(const Parlor__Tournament *tournament) {
    for (size_t index = 0; index < tournament->n_pairings; index++)
        if (!tournament->pairings[index]->decided && !tournament_wire_is_over(tournament))
            return tournament->pairings[index];
    return NULL;
}

// A heat that waits for its organiser to start it, or NULL.
static inline const Parlor__TournamentPairing *
tournament_wire_planned_heat(const Parlor__Tournament *tournament) {
    const Parlor__TournamentPairing *heat = tournament_wire_open_pairing(tournament);
    return heat && !*heat->match && strcmp(tournament->format, HEATS_FORMAT) == 0 ? heat : NULL;
}
