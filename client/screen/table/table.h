// The page of a live match, from asking for a place to the rematch.
#pragma once

#include "client/core/table_request.h"
#include "client/screen/app/app.h"

// Takes the request.
void table_open(App *app, TableRequest *request);
