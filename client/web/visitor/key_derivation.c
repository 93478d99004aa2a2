#include "client/web/visitor/key_derivation.h"

#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "client/web/visitor/limits.h"

struct KeyDerivation {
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

static void derive(KeyDerivation *derivation, KeyOrder *order) {
    g_autofree char *label = g_compute_hmac_for_string(G_CHECKSUM_SHA256, order->server_id,
                                                       SERVER_ID_BYTES, order->password, -1);
    const ProofKey *known = g_hash_table_lookup(derivation->keys, label);
    order->key = known ? *known : proof_derive_key(order->password, order->server_id, "");
    if (g_hash_table_size(derivation->keys) >= REMEMBERED_ROOM_KEYS)
        g_hash_table_remove_all(derivation->keys);
    g_hash_table_insert(derivation->keys, g_steal_pointer(&label),
                        g_memdup2(&order->key, sizeof order->key));
}

static void work(void *pointer, void *context) {
    KeyDerivation *derivation = context;
    KeyOrder *order = pointer;
    if (!g_atomic_int_get(&order->cancelled))
        derive(derivation, order);
    g_async_queue_push(derivation->finished, order);
    eventfd_write(derivation->bell, 1);
}

static void on_rung(evutil_socket_t bell, short what G_GNUC_UNUSED, void *context) {
    KeyDerivation *derivation = context;
    eventfd_read(bell, &(eventfd_t){0});
    for (KeyOrder *order; (order = g_async_queue_try_pop(derivation->finished));) {
        if (!order->cancelled)
            order->done(order->context, &order->key);
        order_free(order);
    }
}

KeyDerivation *key_derivation_new(struct event_base *loop) {
    KeyDerivation *derivation = g_new(KeyDerivation, 1);
    derivation->worker = g_thread_pool_new(work, derivation, 1, true, NULL);
    derivation->keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    derivation->finished = g_async_queue_new_full(order_free);
    derivation->bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    derivation->ringing =
        event_new(loop, derivation->bell, EV_READ | EV_PERSIST, on_rung, derivation);
    event_add(derivation->ringing, NULL);
    return derivation;
}

void key_derivation_free(KeyDerivation *derivation) {
    g_thread_pool_free(derivation->worker, false, true);
    g_hash_table_unref(derivation->keys);
    g_async_queue_unref(derivation->finished);
    event_free(derivation->ringing);
    close(derivation->bell);
    g_free(derivation);
}

KeyOrder *key_derivation_order(KeyDerivation *derivation, const char *password,
                               const uint8_t *server_id,
                               void (*done)(void *context, const ProofKey *key), void *context) {
    KeyOrder *order = g_new(KeyOrder, 1);
    *order = (KeyOrder){.password = g_strdup(password), .done = done, .context = context};
    memcpy(order->server_id, server_id, SERVER_ID_BYTES);
    g_thread_pool_push(derivation->worker, order, NULL);
    return order;
}

void key_derivation_cancel(KeyOrder *order) {
    g_atomic_int_set(&order->cancelled, true);
}
