// Chooses the file that plays, among those of a bot that is a folder. connect_finder.py has the
// same rule for course brains.
#pragma once

#include "bot/runtime/source/source_file.h"

// NULL if none of the SourceFiles could. If others could too, `remark` is set to a plain sentence
// that names them, for the caller to free.
const SourceFile *main_file_choose(const GPtrArray *files, char **remark);
