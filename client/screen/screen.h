// The commands that fill the screen. Each takes its argument.
#pragma once

#include "client/core/table_request.h"
#include "client/tournament/tournament_request.h"
#include "common/rules/record.h"

// False with --plain, or with no terminal that can show it.
bool screen_is_wanted(void);

bool screen_menu(GError **error);
bool screen_match(TableRequest *request, GError **error);
bool screen_replay(Record *record, GError **error);
bool screen_tournament(TournamentRequest *request, GError **error);
