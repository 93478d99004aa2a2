// One match in plain mode, from asking for a place to the result.
#pragma once

#include "client/core/table_request.h"
#include "client/plain/command.h"

// If the request's code proves to be a tournament's, it only sets `tournament` to that, for the
// caller to free. `tournament` may be NULL.
bool plain_table_run(PlainCommand *command, TableRequest *request, char **tournament,
                     GError **error);
