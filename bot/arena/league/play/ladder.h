// Plays the leaderboard's games. A new version's check comes first, then first figures, then more
// deals where places are closest. Whoever has used less of the machine goes first in each of those.
#pragma once

#include "bot/arena/league/play/contender.h"

typedef struct Ladder Ladder;

// `changed` runs when a contender has come, gone, failed or played.
Ladder *ladder_new(const LeagueBase *base, void (*changed)(void *context), void *context,
                   GError **error);
void ladder_free(Ladder *ladder);

// Of Contender.
const GPtrArray *ladder_field(const Ladder *ladder);
// NULL if there is none.
Contender *ladder_find(const Ladder *ladder, int64_t key);

// Another version of the member's counts now.
void ladder_take_version(Ladder *ladder, const Member *member);
// By the id, as the member may be gone.
void ladder_remove(Ladder *ladder, int64_t member);
// Gives those whom the machine has failed another try at once.
void ladder_retry_failed(Ladder *ladder);
