// What one seat could have done better in a finished match. docs/review.md describes the JSON.
#pragma once

#include "bot/strategies/review/reviewer.h"

// For json_dumps. Only ASCII, so that a name cannot steer a terminal.
#define REVIEW_JSON_FLAGS (JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(8))

// The caller owns the result. A record that is damaged or unfinished is refused.
json_t *review_make(const Record *record, int seat, ReviewDetail detail, GError **error);
