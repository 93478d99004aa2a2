// What the page of a match knows, and how it follows the server: from asking for a place to
// leaving.
#pragma once

#include "client/core/table_request.h"
#include "client/screen/table/attention.h"
#include "client/screen/table/controls.h"
#include "client/screen/table/scene.h"
#include "common/session/catch_up.h"

typedef struct {
    Page page;
    TableRequest *request;
    uint32_t request_number;
    MatchModel *match; // NULL until we have a place, and so are the next two
    Scene *scene;
    Controls *controls;
    CatchUp *catch_up; // NULL until the drawing needs one
    Chat chat;
    Attention attention;
    bool bots_chosen_here; // so that one which fails need not end the match
    bool seat_is_gone;
} Table;

bool table_state_is_waiting(const Table *table);
// Starts the request's bots for which there are seats.
void table_state_seat_bots(Table *table);

// For the PageKind of a Table.
void table_state_connect(Page *page, bool again);
void table_state_take_message(Page *page, const ServerMessage *message);
void table_state_take_bot_failure(Page *page, const char *code, const char *why);
void table_state_free(Page *page);
