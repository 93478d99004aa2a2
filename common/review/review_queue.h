// Gets reviews from `parlor-bot` without blocking the loop, a few at a time.
#pragma once

#include <event2/event.h>

#include "common/rules/record.h"

enum {
    MAX_REVIEWS_RUNNING = 2,
    MAX_REVIEWS_WAITING = 32,
    MAX_REVIEW_MS = 20000, // from when it starts to run
    MAX_REVIEW_BYTES = 16 * 1024 * 1024,
};

typedef struct ReviewQueue ReviewQueue;

// Gets the review as JSON text, or else NULL and a sentence on why not. It may not free the queue.
typedef void ReviewHandler(void *context, const char *json, const char *why_not);

ReviewQueue *review_queue_new(struct event_base *loop);
// The handlers of unfinished reviews are told that there will be none.
void review_queue_free(ReviewQueue *queue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReviewQueue, review_queue_free)

// Copies the record. The handler is called once, and never before this returns. False if too many
// reviews are waiting.
bool review_queue_add(ReviewQueue *queue, const Record *record, int seat, ReviewHandler *handler,
                      void *context, GError **error);
