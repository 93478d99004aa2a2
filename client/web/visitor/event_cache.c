#include "client/web/visitor/event_cache.h"

#include <string.h>

#include "common/base/message_json.h"

static void forget(EventCache *cache, size_t index) {
    g_clear_pointer(&cache->entries[index].message, g_bytes_unref);
    g_clear_pointer(&cache->entries[index].event, g_bytes_unref);
}

void event_cache_clear(EventCache *cache) {
    for (size_t i = 0; i < REMEMBERED_EVENTS; i++)
        forget(cache, i);
}

GBytes *event_cache_get(EventCache *cache, const Link *link, const Parlor__ServerMessage *message) {
    size_t size = 0;
    const uint8_t *bytes = link_message_bytes(link, &size);
    for (size_t i = 0; i < REMEMBERED_EVENTS; i++) {
        GBytes *known = cache->entries[i].message;
        if (known && g_bytes_get_size(known) == size &&
            memcmp(g_bytes_get_data(known, NULL), bytes, size) == 0)
            return g_bytes_ref(cache->entries[i].event);
    }
    GString *event = g_string_new("data: ");
    message_json_append(&message->base, event);
    size_t index = cache->next++ % REMEMBERED_EVENTS;
    forget(cache, index);
    cache->entries[index].message = g_bytes_new(bytes, size);
    cache->entries[index].event = g_string_free_to_bytes(g_string_append(event, "\n\n"));
    return g_bytes_ref(cache->entries[index].event);
}

GBytes *gateway_status_event(const char *status, const char *text) {
    GString *event = g_string_new("");
    g_string_printf(event, "data: {\"gateway\":{\"status\":\"%s\",\"text\":", status);
    message_json_append_text(text, event);
    return g_string_free_to_bytes(g_string_append(event, "}}\n\n"));
}
