// Every student, with a bot or without: grades.csv, and the list of who would play what.
#pragma once

#include "bot/arena/contest/contest_standings.h"
#include "bot/arena/folder/own_files.h"

bool grades_write(const Contest *contest, const Placing *placings, OwnFiles *folder,
                  GError **error);

void grades_print_list(const Contest *contest);
