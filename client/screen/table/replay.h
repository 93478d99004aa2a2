// The page of a replay.
#pragma once

#include "client/screen/app/app.h"
#include "common/rules/record.h"

// Takes the record.
void replay_open_record(App *app, Record *record);
void replay_open_match(App *app, const char *code);
