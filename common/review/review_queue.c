#include "common/review/review_queue.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/base/child.h"
#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/base/text.h"

#define PROGRAM "parlor-bot"

enum {
    REVIEW_NICENESS = 5, // matches in play come first
};

struct ReviewQueue {
    struct event_base *loop;
    struct event *starter;
    GQueue waiting, running;
};

// The record and the answer are files in memory, so that neither side waits on a pipe.
typedef struct {
    ReviewQueue *queue;
    GBytes *replay;
    int seat;
    ReviewHandler *handler;
    void *context;
    int input, output;
    Child *child;
    struct event *deadline;
} ReviewJob;

static void finish(ReviewJob *job, const char *json, const char *why_not) {
    g_queue_remove(&job->queue->running, job);
    event_active(job->queue->starter, 0, 0);
    child_free(job->child);
    g_clear_pointer(&job->deadline, event_free);
    if (job->input >= 0)
        close(job->input);
    if (job->output >= 0)
        close(job->output);
    g_bytes_unref(job->replay);
    job->handler(job->context, json, why_not);
    g_free(job);
}

static char *read_last_words(const Child *child, int wait_status) {
    char said[MAX_DETAIL_CHARACTERS + 1] = "";
    if (read(child_errors(child), said, sizeof said - 1) > 0 &&
        g_str_has_prefix(said, PROGRAM ": "))
        return text_plain(g_strchomp(said + strlen(PROGRAM ": ")), MAX_DETAIL_CHARACTERS);
    g_autofree char *status = child_describe_status(wait_status);
    return g_strdup_printf("The review failed: " PROGRAM " %s.", status);
}

static void on_exited(Child *child, int wait_status, void *context) {
    ReviewJob *job = context;
    if (wait_status != 0) {
        g_autofree char *why_not = read_last_words(child, wait_status);
        finish(job, NULL, why_not);
        return;
    }
    off_t size = lseek(job->output, 0, SEEK_END);
    g_autofree char *json =
        size > 0 && size <= MAX_REVIEW_BYTES ? g_malloc0((size_t)size + 1) : NULL;
    if (json && pread(job->output, json, (size_t)size, 0) == size)
        finish(job, g_strchomp(json), NULL);
    else
        finish(job, NULL, "The review is too large to show.");
}

static void on_deadline(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                        void *context) {
    finish(context, NULL, "The review took too long, and was stopped.");
}

static void prepare_child(void *context) {
    const ReviewJob *job = context;
    dup2(job->input, STDIN_FILENO);
    dup2(job->output, STDOUT_FILENO);
    setpriority(PRIO_PROCESS, 0, REVIEW_NICENESS);
}

static bool start(ReviewJob *job, GError **error) {
    g_autofree char *program = child_find_program(PROGRAM, error);
    if (!program)
        return false;
    size_t size;
    const void *bytes = g_bytes_get_data(job->replay, &size);
    job->input = memfd_create("replay", MFD_CLOEXEC);
    job->output = memfd_create("review", MFD_CLOEXEC);
    if (job->input < 0 || job->output < 0 || pwrite(job->input, bytes, size, 0) != (ssize_t)size)
        return error_failure(error, "Cannot start the review: %s.", g_strerror(errno));
    g_autofree char *seat = g_strdup_printf("%d", job->seat);
    ChildOptions options = {
        .arguments = (const char *[]){program, "--review", "/dev/stdin", "--seat", seat, NULL},
        .pipe_errors = true,
        .prepare = prepare_child,
        .exited = on_exited,
        .context = job};
    job->child = child_start(job->queue->loop, &options, error);
    job->deadline = evtimer_new(job->queue->loop, on_deadline, job);
    clock_arm(job->deadline, MAX_REVIEW_MS);
    return job->child != NULL;
}

static void start_waiting(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                          void *context) {
    ReviewQueue *queue = context;
    while (queue->waiting.length > 0 && queue->running.length < MAX_REVIEWS_RUNNING) {
        ReviewJob *job = g_queue_pop_head(&queue->waiting);
        g_queue_push_tail(&queue->running, job);
        g_autoptr(GError) error = NULL;
        if (!start(job, &error))
            finish(job, NULL, error->message);
    }
}

ReviewQueue *review_queue_new(struct event_base *loop) {
    ReviewQueue *queue = g_new0(ReviewQueue, 1);
    queue->loop = loop;
    queue->starter = evtimer_new(loop, start_waiting, queue);
    return queue;
}

void review_queue_free(ReviewQueue *queue) {
    if (!queue)
        return;
    for (ReviewJob *job;
         (job = g_queue_pop_head(&queue->running)) || (job = g_queue_pop_head(&queue->waiting));)
        finish(job, NULL, "The review was stopped.");
    event_free(queue->starter);
    g_free(queue);
}

bool review_queue_add(ReviewQueue *queue, const Record *record, int seat, ReviewHandler *handler,
                      void *context, GError **error) {
    if (queue->waiting.length >= MAX_REVIEWS_WAITING)
        return error_failure(error, "Too many reviews are waiting. Try again in a moment.");
    ReviewJob *job = g_new(ReviewJob, 1);
    *job = (ReviewJob){
        queue, record_to_file_bytes(record), seat, handler, context, .input = -1, .output = -1};
    g_queue_push_tail(&queue->waiting, job);
    event_active(queue->starter, 0, 0);
    return true;
}
