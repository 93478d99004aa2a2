// Hands a finished contest to the HTML report.
#pragma once

#include "bot/arena/contest/contest_standings.h"
#include "bot/arena/folder/own_files.h"

bool contest_report_write(const Contest *contest, const Placing *placings, OwnFiles *folder,
                          GError **error);
