// Hands a finished contest to the HTML report.
#pragma once

#include "bot/arena/contest/contest_standings.h"

bool contest_report_write(const Contest *contest, const Placing *placings, const char *folder,
                          GError **error);
