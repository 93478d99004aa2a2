#include "common/review/review_answer.h"

typedef struct {
    Request *request; // NULL once its connection has ended
} Asker;

static void on_gone(void *context) {
    ((Asker *)context)->request = NULL;
}

static void on_review(void *context, const char *json, const char *why_not) {
    g_autofree Asker *asker = context;
    if (asker->request && json) {
        g_autoptr(GBytes) body = g_bytes_new(json, strlen(json));
        request_answer(asker->request, STATUS_OK, "application/json", body);
    } else if (asker->request) {
        request_refuse(asker->request, STATUS_CONFLICT, "review", why_not);
    }
}

void review_answer(ReviewQueue *queue, const Record *record, int seat, Request *request) {
    Asker *asker = g_new(Asker, 1);
    asker->request = request;
    g_autoptr(GError) error = NULL;
    if (review_queue_add(queue, record, seat, on_review, asker, &error)) {
        request_hold(request, on_gone, asker);
        return;
    }
    request_refuse(request, STATUS_UNAVAILABLE, "review", error->message);
    g_free(asker);
}
