// Writes a finished contest's standings.json, standings.csv and report into its folder.
#pragma once

#include "bot/arena/contest/contest_standings.h"
#include "bot/arena/folder/own_files.h"
#include "common/base/message_json.h"

bool result_files_write(const Contest *contest, const Placing *placings, OwnFiles *folder,
                        GError **error);

// The figures in one row of standings.json. `by_map` is from results_by_map.
json_t *result_files_row(const Contest *contest, const char *name, const Placing *placing,
                         const MeanScore *by_map);
// The whole of it. This takes over the rows, one for each of the first placings.
json_t *result_files_standings(const Contest *contest, const Placing *placings, json_t *rows);
