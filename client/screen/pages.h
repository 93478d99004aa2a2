// The pages that the screen can open. Each takes what is not const.
#pragma once

#include "client/core/table_request.h"
#include "client/screen/app.h"
#include "common/rules/record.h"

void menu_open(App *app);
// Asks whom to play, and starts.
void opponent_open(App *app, const Game *game);
// A new match with all its settings.
void setup_open(App *app, const Game *game);
void table_open(App *app, TableRequest *wish);
void replay_open_record(App *app, Record *record);
void replay_open_match(App *app, const char *code);

void history_open(App *app);
void ratings_open(App *app, const Game *game);
void account_open(App *app);
// Logs in again under the name that the user types.
void account_ask_name(App *app);

// It broadcasts.
void servers_open(App *app);
void servers_ask_address(App *app);
// Hosts for the room, unless we do already, and shows how to come.
void hosting_open(App *app);

void final_stage_open(App *app);
