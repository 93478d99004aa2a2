// Gives the teacher the league's store as one file, while the league goes on.
#pragma once

#include "bot/arena/league/api/api.h"

void backup_route_download(const Call *call);
// Drops the copy that is being made, if there is one.
void backup_route_end(Api *api);
