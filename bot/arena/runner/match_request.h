// Asks a server for a job's match. Whoever holds its seats keeps their time.
#pragma once

#include "bot/arena/runner/runner.h"
#include "common/session/link.h"

// There is an order for each seat. Returns the request's number.
uint32_t match_request_send(Link *link, const Job *job, Parlor__SeatOrder *orders, bool listed);
