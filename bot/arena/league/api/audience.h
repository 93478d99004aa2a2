// The open pages' event streams, which are told what to fetch again.
#pragma once

#include "bot/arena/league/play/league_base.h"
#include "common/http/http.h"

typedef struct Audience Audience;

Audience *audience_new(struct event_base *loop);
// After the site.
void audience_free(Audience *audience);

// `listener` is a member's id, TO_TEACHER, or TO_EVERYBODY for one who hears only what all do.
void audience_add(Audience *audience, Request *request, int64_t listener);
// As LeagueBase.announce. The teacher hears that a student's own page has changed.
void audience_announce(void *context, int64_t member, unsigned topics);
// Ends the member's streams.
void audience_dismiss(Audience *audience, int64_t member);
