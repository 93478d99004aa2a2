// Commits what the handlers have changed: one journal page for all unfinished matches, a record
// for each that has ended, and new accounts.
#pragma once

#include "server/app/server.h"

// All or nothing. After a failure the changes stay noted, and it can be tried again.
bool saving_commit(Server *server, GError **error);
