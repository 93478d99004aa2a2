// Hands a finished contest to the HTML report.
#pragma once

#include "bot/arena/standings.h"

bool report_data_write(const Contest *contest, const Placing *placings, const char *folder,
                       GError **error);
