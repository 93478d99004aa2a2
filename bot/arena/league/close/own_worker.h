// A worker on the league's own machine. With --queue only workers play a competition, and the close
// must not wait for one that has gone.
#pragma once

#include "bot/arena/league/play/league_base.h"
#include "common/base/child.h"

Child *own_worker_start(const LeagueBase *base, const char *program, GError **error);
