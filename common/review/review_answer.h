// A review as the answer to a web request.
#pragma once

#include "common/http/http.h"
#include "common/review/review_queue.h"

// Holds the request until the review is made, or refuses it with the code "review". The queue must
// be freed before the request's server.
void review_answer(ReviewQueue *queue, const Record *record, int seat, Request *request);
