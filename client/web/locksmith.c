#include "client/web/locksmith.h"

#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "client/web/limits.h"

struct Locksmith {
    GThreadPool *worker;
    GHashTable *keys; // the worker's own
    GAsyncQueue *finished;
    int bell;
    struct event *ringing;
};

struct KeyOrder {
    char *password;
    uint8_t server_id[SERVER_ID_BYTES];
    ProofKey key;
    gint cancelled;
    void (*done)(void *context, const ProofKey *key);
    void *context;
};

static void order_free(void *pointer) {
    KeyOrder *order = pointer;
    g_free(order->password);
    g_free(order);
}

static void derive(Locksmith *locksmith, KeyOrder *order) {
    g_autofree char *label = g_compute_hmac_for_string(G_CHECKSUM_SHA256, order->server_id,
                                                       SERVER_ID_BYTES, order->password, -1);
    const ProofKey *known = g_hash_table_lookup(locksmith->keys, label);
    order->key = known ? *known : proof_derive_key(order->password, order->server_id, "");
    if (g_hash_table_size(locksmith->keys) >= REMEMBERED_ROOM_KEYS)
        g_hash_table_remove_all(locksmith->keys);
    g_hash_table_insert(locksmith->keys, g_steal_pointer(&label),
                        g_memdup2(&order->key, sizeof order->key));
}

static void work(void *pointer, void *context) {
    Locksmith *locksmith = context;
    KeyOrder *order = pointer;
    if (!g_atomic_int_get(&order->cancelled))
        derive(locksmith, order);
    g_async_queue_push(locksmith->finished, order);
    eventfd_write(locksmith->bell, 1);
}

static void on_rung(evutil_socket_t bell, short what G_GNUC_UNUSED, void *context) {
    Locksmith *locksmith = context;
    eventfd_read(bell, &(eventfd_t){0});
    for (KeyOrder *order; (order = g_async_queue_try_pop(locksmith->finished));) {
        if (!order->cancelled)
            order->done(order->context, &order->key);
        order_free(order);
    }
}

Locksmith *locksmith_new(struct event_base *loop) {
    Locksmith *locksmith = g_new(Locksmith, 1);
    locksmith->worker = g_thread_pool_new(work, locksmith, 1, true, NULL);
    locksmith->keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    locksmith->finished = g_async_queue_new_full(order_free);
    locksmith->bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    locksmith->ringing = event_new(loop, locksmith->bell, EV_READ | EV_PERSIST, on_rung, locksmith);
    event_add(locksmith->ringing, NULL);
    return locksmith;
}

void locksmith_free(Locksmith *locksmith) {
    g_thread_pool_free(locksmith->worker, false, true);
    g_hash_table_unref(locksmith->keys);
    g_async_queue_unref(locksmith->finished);
    event_free(locksmith->ringing);
    close(locksmith->bell);
    g_free(locksmith);
}

KeyOrder *locksmith_order(Locksmith *locksmith, const char *password, const uint8_t *server_id,
                          void (*done)(void *context, const ProofKey *key), void *context) {
    KeyOrder *order = g_new(KeyOrder, 1);
    *order = (KeyOrder){.password = g_strdup(password), .done = done, .context = context};
    memcpy(order->server_id, server_id, SERVER_ID_BYTES);
    g_thread_pool_push(locksmith->worker, order, NULL);
    return order;
}

void locksmith_cancel(KeyOrder *order) {
    g_atomic_int_set(&order->cancelled, true);
}
