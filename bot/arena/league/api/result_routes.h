// Serves the report after the close. A browser opens it with no header, so its address holds a key,
// which comes from a token and opens nothing else.
#pragma once

#include "bot/arena/league/api/api.h"

#define RESULT_ROUTES_PREFIX "/results/"

// Relative to the site's top. A student's key opens only their own page, under any file name.
json_t *result_routes_url(const Token *token, const char *file);

void result_routes_serve(const Call *call);
