// What the process that plays the deciding games is given: a temporary folder with a plan, and the
// packed files of each version that counts.
#pragma once

#include "bot/arena/league/play/ladder.h"

// Appends the member to `students`, and writes their files into the folder.
bool closing_plan_add_member(const LeagueBase *base, const Ladder *ladder, const Member *member,
                             const char *folder, json_t *students, GError **error);
bool closing_plan_write(const LeagueBase *base, const char *folder, json_t *students,
                        GError **error);

// The plan has "seed", "jobs", "queue" and "no_tls" for the competition's options.
json_t *closing_plan_read(const char *folder, GError **error);
// With its entrants, students and maps.
Contest *closing_plan_contest(const char *folder, const json_t *plan, GError **error);
