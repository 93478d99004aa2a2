// The table of the league's routes, whose context is an Api.
#pragma once

#include "common/http/site.h"

extern const Route league_route_table[];
