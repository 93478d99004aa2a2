// Which matches count for ratings. Only these functions set a match's `rated` and `unrated`.
#pragma once

#include "server/match/match.h"

#define UNRATED(reason) PARLOR__UNRATED__UNRATED_##reason

// Judges by the table as it is now. Call it when seats change, and last at the start.
void rating_rules_judge_table(Match *match);
// For a match from the store, which 1.0.0 may have judged by its laxer rules.
void rating_rules_restore(Match *match, bool rated, Parlor__Unrated reason);
// The seat has had a hint, or has turned on the autopilot.
void rating_rules_note_help(Match *match, int seat);
// The seat is about to be put out.
void rating_rules_note_out(Match *match, int seat);
// From now on the match counts for nobody, whatever its end.
void rating_rules_rule_out(Match *match, Parlor__Unrated reason);
// The same for a match that is about to be ended early, whose result is to say so.
void rating_rules_call_off(Match *match, Parlor__Unrated reason);
// At the end: says which seats are rated.
void rating_rules_judge_result(Match *match);

// A sentence for the table, in the server's scratch: whether the match is rated, or why not, and
// after the end by how much.
const char *rating_rules_describe(const Match *match);
