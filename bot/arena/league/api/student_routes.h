// A student's own things: their name, versions, games and drafts. The caller is the Member.
#pragma once

#include "bot/arena/league/api/api.h"

void student_routes_me(const Call *call);
void student_routes_nickname(const Call *call);
void student_routes_version(const Call *call);
void student_routes_choose(const Call *call);
void student_routes_game(const Call *call);
void student_routes_read_draft(const Call *call);
void student_routes_save_draft(const Call *call);
void student_routes_discard_draft(const Call *call);
