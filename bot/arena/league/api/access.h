// Who may use which route. Every route with a token goes through one of these.
#pragma once

#include "bot/arena/league/api/api.h"

// The caller is the Member, or NULL for the teacher and the board.
bool access_admit_anybody(Call *call);
bool access_admit_student(Call *call);
// A student, or the teacher with ?student=ID. The caller is that student.
bool access_admit_to_student(Call *call);
bool access_admit_teacher(Call *call);

bool access_is_teacher(const Call *call);
// The student's id, negated where it is the teacher who asks about them.
int64_t access_viewer(const Call *call);
// From the query; 0 if it is absent or no positive number.
int64_t access_number(const Call *call, const char *name);
// `what` is such as "hand-ins".
bool access_take_turn(TokenBucket *bucket, int per_minute, const char *what, GError **error);
// The later of the class's deadline and the member's own; 0 for none.
int64_t access_deadline(const LeagueBase *base, const Member *member);
// For a change to what counts, made at that time. Without a member, only the close stands in the
// way.
bool access_check_in_time(const LeagueBase *base, const Member *member, int64_t at, GError **error);
