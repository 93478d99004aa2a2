#include "server/store/syncer.h"

#include <errno.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct Syncer {
    const Store *store;
    SyncHandler *handler;
    void *context;
    GThreadPool *thread;
    bool busy;
    GError *error; // the thread's while it is busy
    int done;      // an eventfd, which the thread raises
    struct event *done_event;
};

static void sync_store(void *task, void *unused G_GNUC_UNUSED) {
    Syncer *syncer = task;
    store_sync(syncer->store, &syncer->error);
    eventfd_write(syncer->done, 1);
}

void syncer_wait(Syncer *syncer) {
    if (!syncer->busy)
        return;
    eventfd_t count;
    while (eventfd_read(syncer->done, &count) != 0 && errno == EINTR)
        continue;
    syncer->busy = false;
    g_autoptr(GError) error = g_steal_pointer(&syncer->error);
    syncer->handler(syncer->context, error);
}

static void on_done(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                    void *syncer) {
    syncer_wait(syncer);
}

Syncer *syncer_new(struct event_base *loop, const Store *store, SyncHandler *handler,
                   void *context) {
    Syncer *syncer = g_new(Syncer, 1);
    *syncer = (Syncer){.store = store,
                       .handler = handler,
                       .context = context,
                       .thread = g_thread_pool_new(sync_store, NULL, 1, true, NULL),
                       .done = eventfd(0, EFD_CLOEXEC)};
    syncer->done_event = event_new(loop, syncer->done, EV_READ | EV_PERSIST, on_done, syncer);
    event_add(syncer->done_event, NULL);
    return syncer;
}

void syncer_free(Syncer *syncer) {
    g_thread_pool_free(syncer->thread, false, true);
    event_free(syncer->done_event);
    close(syncer->done);
    g_clear_error(&syncer->error);
    g_free(syncer);
}

void syncer_start(Syncer *syncer) {
    syncer->busy = true;
    g_thread_pool_push(syncer->thread, syncer, NULL);
}

bool syncer_is_busy(const Syncer *syncer) {
    return syncer->busy;
}
