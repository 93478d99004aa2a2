#include "bot/arena/league/core/background.h"

#include <stdbool.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct Background {
    GThreadPool *pool;
    GAsyncQueue *finished;
    struct event *wake;
    int wake_descriptor;
    int unfinished;
};

typedef struct {
    BackgroundStep *work, *done;
    void *task;
} BackgroundTask;

static void run_task(void *pointer, void *context) {
    BackgroundTask *task = pointer;
    const Background *background = context;
    task->work(task->task);
    g_async_queue_push(background->finished, task);
    eventfd_write(background->wake_descriptor, 1);
}

static void finish(Background *background, BackgroundTask *task) {
    background->unfinished--;
    task->done(task->task);
    g_free(task);
}

static void on_wake(evutil_socket_t descriptor, short what G_GNUC_UNUSED, void *context) {
    Background *background = context;
    eventfd_read(descriptor, &(eventfd_t){0});
    for (BackgroundTask *task; (task = g_async_queue_try_pop(background->finished));)
        finish(background, task);
}

Background *background_new(struct event_base *loop, int threads) {
    Background *background = g_new0(Background, 1);
    background->pool = g_thread_pool_new(run_task, background, threads, true, NULL);
    background->finished = g_async_queue_new();
    background->wake_descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    background->wake =
        event_new(loop, background->wake_descriptor, EV_READ | EV_PERSIST, on_wake, background);
    event_add(background->wake, NULL);
    return background;
}

void background_free(Background *background) {
    while (background->unfinished > 0)
        finish(background, g_async_queue_pop(background->finished));
    g_thread_pool_free(background->pool, false, true);
    g_async_queue_unref(background->finished);
    event_free(background->wake);
    close(background->wake_descriptor);
    g_free(background);
}

void background_run(Background *background, BackgroundStep *work, BackgroundStep *done,
                    void *task) {
    BackgroundTask queued = {work, done, task};
    background->unfinished++;
    g_thread_pool_push(background->pool, g_memdup2(&queued, sizeof queued), NULL);
}
