#include "client/web/visitor/visitor_review.h"

static void on_gone(void *context) {
    VisitorReview *review = context;
    review->request = NULL;
}

void visitor_review_cancel(VisitorReview *review, const char *why) {
    if (review->request)
        request_refuse(g_steal_pointer(&review->request), STATUS_CONFLICT, "review", why);
    g_clear_pointer(&review->fetch, record_fetch_free);
}

void visitor_review_start(VisitorReview *review, Link *link, const char *match, int seat,
                          Request *request) {
    if (!link_is_ready(link)) {
        request_refuse(request, STATUS_BAD_GATEWAY, "lost", "The server is not answering.");
    } else if (review->fetch) {
        request_refuse(request, STATUS_TOO_MANY, "busy", "Ask for one review at a time.");
    } else {
        *review = (VisitorReview){review->queue, record_fetch_start(link, match), request, seat};
        request_hold(request, on_gone, review);
    }
}

bool visitor_review_take(VisitorReview *review, const Parlor__ServerMessage *message) {
    if (!review->fetch || !record_fetch_awaits(review->fetch, message))
        return false;
    g_autoptr(Record) record = NULL;
    g_autoptr(GError) error = NULL;
    if (!record_fetch_take(review->fetch, message, &record, &error))
        return true;
    if (record && review->request)
        review_answer(review->queue, record, review->seat, g_steal_pointer(&review->request));
    visitor_review_cancel(review, error ? error->message : "");
    return true;
}
