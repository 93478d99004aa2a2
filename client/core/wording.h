// The sentences that plain mode and the screen share. The caller frees what is not const.
#pragma once

#include "client/core/match_model.h"

// "s" unless there is one.
const char *wording_plural(long count);
// Points, with a fraction only where there is one.
#define SCORE_FORMAT "%.10g"

// Why a table is gone before its start.
char *wording_cancellation(const Parlor__Table *table);
// "15 rounds. This match is rated."; either part may be missing.
char *wording_terms(const Parlor__Table *table);
// "Bo, Cy": those for whom seats are kept.
char *wording_awaited(const Parlor__Table *table);
// Such as " (host, muted)", or "".
char *wording_person_marks(const Parlor__Room *room, const Parlor__Person *person);
bool wording_is_ignored(const Parlor__Room *room, const char *name);
// If this refusal means that our place at the table is gone, why; else NULL.
const char *wording_lost_place(uint32_t request, const Parlor__Error *refusal);
// A setting's value; for a file, its name.
char *wording_setting(const Settings *settings, const Setting *entry);

// "waiting", "playing", "over" or "cancelled".
const char *wording_phase(Parlor__Phase phase);
// "ada, bob, 1 open seat"
char *wording_players(const Parlor__Table *table);
// "ada 12, bob 3 (resigned)", best first.
char *wording_scores(Parlor__Outcome *const *outcomes, size_t count);
// Such as "Bo beat Ada: 24 cards to 25".
char *wording_past_result(const Parlor__PastMatch *past);
// "2024-05-17 14:03", in local time.
char *wording_date(uint64_t unix_seconds);
// The names of these seats, joined by commas.
char *wording_seats(const MatchModel *match, SeatSet seats);

// The seats, best first, of a match that has ended.
void wording_ranking(const MatchModel *match, int order[MAX_SEATS]);
// "You win!", "ada wins.", "A tie." and the like.
char *wording_verdict(const MatchModel *match);
// How the seat did, in the game's terms.
const char *wording_summary(const MatchModel *match, int seat);
// What has happened to one seat since an earlier Table, or NULL.
char *wording_seat_change(const MatchModel *match, const Parlor__Table *earlier, int seat);
// The server's word on whether the match is rated, if that is news. `before` may be NULL.
const char *wording_rating_news(const Parlor__Table *before, const Parlor__Table *after);
