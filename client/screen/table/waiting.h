// What a table shows until its seats are full.
#pragma once

#include "client/core/table_request.h"
#include "client/screen/app/app.h"

void waiting_draw(const App *app, const MatchModel *match, const TableRequest *request, Area whole);
bool waiting_may_remove_bot(const MatchModel *match);
