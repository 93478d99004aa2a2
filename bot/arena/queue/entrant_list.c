#include "bot/arena/queue/entrant_list.h"

#include "bot/arena/queue/entrant_message.h"
#include "bot/arena/queue/limits.h"
#include "bot/arena/runner/limits.h"
#include "common/base/error.h"

typedef struct {
    Bot *bot;
    GBytes *message;
    uint32_t place;
    bool is_dropped;
} ListedEntrant;

struct EntrantList {
    GPtrArray *by_place;
    GHashTable *by_bot; // which owns them
    size_t bytes, dropped_bytes, dropped;
};

static void listed_entrant_free(void *pointer) {
    ListedEntrant *entrant = pointer;
    bot_free(entrant->bot);
    g_bytes_unref(entrant->message);
    g_free(entrant);
}

EntrantList *entrant_list_new(void) {
    EntrantList *list = g_new(EntrantList, 1);
    *list = (EntrantList){.by_place = g_ptr_array_new(),
                          .by_bot = g_hash_table_new_full(NULL, NULL, NULL, listed_entrant_free)};
    return list;
}

void entrant_list_free(EntrantList *list) {
    g_ptr_array_unref(list->by_place);
    g_hash_table_unref(list->by_bot);
    g_free(list);
}

bool entrant_list_add(EntrantList *list, const Bot *bot, GError **error) {
    if (list->by_place->len - list->dropped >= MAX_ENTRANTS)
        return error_failure(error, "The queue takes no more than %d entrants.", MAX_ENTRANTS);
    g_autoptr(GBytes) message = entrant_message_pack(bot, error);
    if (!message)
        return false;
    if (list->bytes - list->dropped_bytes + g_bytes_get_size(message) > MAX_ALL_ENTRANTS_BYTES)
        return error_failure(error, "The entrants together are more than the queue's %d MiB.",
                             MAX_ALL_ENTRANTS_BYTES >> 20);
    list->bytes += g_bytes_get_size(message);
    ListedEntrant *entrant = g_new(ListedEntrant, 1);
    *entrant = (ListedEntrant){bot_ref(bot), g_steal_pointer(&message), list->by_place->len, false};
    g_ptr_array_add(list->by_place, entrant);
    g_hash_table_insert(list->by_bot, entrant->bot, entrant);
    return true;
}

void entrant_list_drop(EntrantList *list, const Bot *bot) {
    ListedEntrant *entrant = g_hash_table_lookup(list->by_bot, bot);
    if (!entrant || entrant->is_dropped)
        return;
    entrant->is_dropped = true;
    list->dropped++;
    list->dropped_bytes += g_bytes_get_size(entrant->message);
}

bool entrant_list_needs_compacting(const EntrantList *list) {
    return list->dropped > MAX_DROPPED_ENTRANTS || list->dropped_bytes > MAX_DROPPED_BYTES ||
           list->by_place->len > MAX_ENTRANTS || list->bytes > MAX_ALL_ENTRANTS_BYTES;
}

void entrant_list_compact(EntrantList *list, GHashTable *in_use) {
    uint32_t length = 0;
    for (guint place = 0; place < list->by_place->len; place++) {
        ListedEntrant *entrant = list->by_place->pdata[place];
        if (entrant->is_dropped && !g_hash_table_contains(in_use, entrant->bot)) {
            list->dropped--;
            list->dropped_bytes -= g_bytes_get_size(entrant->message);
            list->bytes -= g_bytes_get_size(entrant->message);
            g_hash_table_remove(list->by_bot, entrant->bot);
        } else {
            entrant->place = length;
            list->by_place->pdata[length++] = entrant;
        }
    }
    g_ptr_array_set_size(list->by_place, (int)length);
}

uint32_t entrant_list_length(const EntrantList *list) {
    return list->by_place->len;
}

uint32_t entrant_list_place(const EntrantList *list, const Bot *bot) {
    return ((const ListedEntrant *)g_hash_table_lookup(list->by_bot, bot))->place;
}

GBytes *entrant_list_message(const EntrantList *list, uint32_t place) {
    return ((const ListedEntrant *)list->by_place->pdata[place])->message;
}
