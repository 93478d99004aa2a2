// Writes a finished contest's standings.json, standings.csv and report into its folder.
#pragma once

#include "bot/arena/contest/contest_standings.h"
#include "bot/arena/folder/own_files.h"

bool result_files_write(const Contest *contest, const Placing *placings, OwnFiles *folder,
                        GError **error);
