// What only the teacher may see and do.
#pragma once

#include "bot/arena/league/api/api.h"

void teacher_routes_students(const Call *call);
void teacher_routes_links(const Call *call);
void teacher_routes_deadline(const Call *call);
void teacher_routes_freeze(const Call *call);
void teacher_routes_add(const Call *call);
void teacher_routes_new_link(const Call *call);
void teacher_routes_remove(const Call *call);
void teacher_routes_close(const Call *call);
