// A visitor's request for a review, while the match's record comes from the server. The server
// gives none for a match in play.
#pragma once

#include "common/review/review_answer.h"
#include "common/session/record_fetch.h"

// All zeros but for the queue, it is idle.
typedef struct {
    ReviewQueue *queue;
    RecordFetch *fetch;
    Request *request;
    int seat;
} VisitorReview;

void visitor_review_start(VisitorReview *review, Link *link, const char *match, int seat,
                          Request *request);
// Whether the message was for the review, and so is not for the visitor's stream.
bool visitor_review_take(VisitorReview *review, const Parlor__ServerMessage *message);
// Refuses a request that is still waiting for its record.
void visitor_review_cancel(VisitorReview *review, const char *why);
