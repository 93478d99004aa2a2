// Records of matches between built-in bots, for the tests and the benchmark of reviews.
#pragma once

#include "common/rules/record.h"

// `pairs` is "key=value" separated by "|". `players` has a word for each seat: a bot's name, or a
// list of moves with commas, which is played round and round. The caller frees the record.
Record *recorded_match(const char *game, const char *pairs, const char *players, int number);
