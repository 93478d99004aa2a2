// Collects a finished match's record from its parts.
#pragma once

#include "common/rules/record.h"
#include "common/session/link.h"

typedef struct RecordFetch RecordFetch;

// Sends the first request. The link must outlive the fetch.
RecordFetch *record_fetch_start(Link *link, const char *match);
void record_fetch_free(RecordFetch *fetch);

bool record_fetch_awaits(const RecordFetch *fetch, const Parlor__ServerMessage *message);
// Offer it every message. True once it is done: then either `record`, which the caller owns, or
// the error is set.
bool record_fetch_take(RecordFetch *fetch, const Parlor__ServerMessage *message, Record **record,
                       GError **error);
