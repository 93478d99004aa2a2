#include "server/match/match_index.h"

#include <sodium.h>

#include "server/store/archive.h"

enum {
    MATCH_OVERHEAD_BYTES = 16 * 1024
};

struct MatchIndex {
    ServerContext *context;
    Store *store;
    Alarms *alarms;
    GHashTable *by_code;
    GHashTable *queues; // by key: a GQueue of waiting matches
    GQueue unfinished;  // newest first
    GQueue recent;      // finished, with nobody at the table; newest first
    GQueue untold;      // finished, and not yet on the disk; oldest first
    size_t recent_bytes;
    uint64_t last_serial;
    GPtrArray *unsaved, *ended;
    bool listing_changed;
};

MatchIndex *match_index_new(ServerContext *context, Store *store) {
    MatchIndex *matches = g_new(MatchIndex, 1);
    *matches = (MatchIndex){
        .context = context,
        .store = store,
        .alarms = alarms_new(context->loop),
        .by_code = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)match_free),
        .queues =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free),
        .unsaved = g_ptr_array_new(),
        .ended = g_ptr_array_new(),
    };
    return matches;
}

void match_index_free(MatchIndex *matches) {
    g_hash_table_unref(matches->by_code);
    g_hash_table_unref(matches->queues);
    g_ptr_array_unref(matches->unsaved);
    g_ptr_array_unref(matches->ended);
    alarms_free(matches->alarms);
    g_free(matches);
}

ServerContext *match_index_context(const MatchIndex *matches) {
    return matches->context;
}

Store *match_index_store(const MatchIndex *matches) {
    return matches->store;
}

Alarms *match_index_alarms(const MatchIndex *matches) {
    return matches->alarms;
}

Match *match_index_find(const MatchIndex *matches, const char *code) {
    return g_hash_table_lookup(matches->by_code, code);
}

GList *match_index_all(const MatchIndex *matches) {
    return g_hash_table_get_values(matches->by_code);
}

const GQueue *match_index_unfinished(const MatchIndex *matches) {
    return &matches->unfinished;
}

void match_index_draw_code(const MatchIndex *matches, char code[CODE_LENGTH + 1]) {
    static const char alphabet[] = MATCH_CODE_ALPHABET;
    do {
        uint64_t number;
        randombytes_buf(&number, sizeof number);
        for (int i = 0; i < CODE_LENGTH; i++, number /= sizeof alphabet - 1)
            code[i] = alphabet[number % (sizeof alphabet - 1)];
    } while (match_index_find(matches, code) || archive_has(matches->store, code));
}

void match_index_add(MatchIndex *matches, Match *match) {
    if (!*match->code)
        match_index_draw_code(matches, match->code);
    g_hash_table_replace(matches->by_code, match->code, match);
    if (!match_is_unfinished(match)) {
        match_index_settle(matches, match);
        return;
    }
    match->serial = ++matches->last_serial;
    match->alarm = alarm_new(matches->alarms, match);
    g_queue_push_head_link(&matches->unfinished, &match->link);
}

static void leave_recent(MatchIndex *matches, Match *match) {
    if (!match->recent_bytes)
        return;
    g_queue_unlink(&matches->recent, &match->link);
    matches->recent_bytes -= match->recent_bytes;
    match->recent_bytes = 0;
}

void match_index_remove(MatchIndex *matches, Match *match) {
    if (match_is_unfinished(match))
        g_queue_unlink(&matches->unfinished, &match->link);
    leave_recent(matches, match);
    g_hash_table_remove(matches->by_code, match->code);
}

void match_index_close(MatchIndex *matches, Match *match) {
    g_queue_unlink(&matches->unfinished, &match->link);
    match_index_dequeue(matches, match);
    g_clear_pointer(&match->alarm, alarm_free);
    if (match->phase == PARLOR__PHASE__OVER)
        g_ptr_array_add(matches->ended, match);
    match_index_note_seats(matches, match);
    match_index_note_listing(matches, match);
}

void match_index_settle(MatchIndex *matches, Match *match) {
    leave_recent(matches, match);
    if (match_is_unfinished(match) || match->untold_result || match->members->len > 0)
        return;
    match->recent_bytes = MATCH_OVERHEAD_BYTES + (match->play ? play_events(match->play)->len : 0);
    matches->recent_bytes += match->recent_bytes;
    g_queue_push_head_link(&matches->recent, &match->link);
}

void match_index_hold_result(MatchIndex *matches, Match *match) {
    match->untold_result = ++matches->context->last_made;
    g_queue_push_tail_link(&matches->untold, &match->link);
}

Match *match_index_take_result_on_disk(MatchIndex *matches) {
    const Match *oldest = g_queue_peek_head(&matches->untold);
    return oldest && oldest->untold_result <= matches->context->last_on_disk
               ? g_queue_pop_head_link(&matches->untold)->data
               : NULL;
}

GList *match_index_queued(const MatchIndex *matches, const char *key) {
    const GQueue *waiting = g_hash_table_lookup(matches->queues, key);
    return waiting ? waiting->head : NULL;
}

void match_index_enqueue(MatchIndex *matches, Match *match, const char *key) {
    if (!g_hash_table_contains(matches->queues, key))
        g_hash_table_insert(matches->queues, g_strdup(key), g_queue_new());
    GQueue *waiting = NULL;
    g_hash_table_lookup_extended(matches->queues, key, (void **)&match->queue, (void **)&waiting);
    g_queue_push_tail(waiting, match);
}

void match_index_dequeue(MatchIndex *matches, Match *match) {
    const char *key = g_steal_pointer(&match->queue);
    if (!key)
        return;
    GQueue *waiting = g_hash_table_lookup(matches->queues, key);
    g_queue_remove(waiting, match);
    if (g_queue_is_empty(waiting))
        g_hash_table_remove(matches->queues, key);
}

void match_index_note_listing(MatchIndex *matches, const Match *match) {
    matches->listing_changed |= match_is_listed(match);
    matches->context->room_changed |= match->by_invitation || match_has_person(match);
}

void match_index_note_lobby_change(MatchIndex *matches) {
    matches->listing_changed = true;
}

bool match_index_take_listing_change(MatchIndex *matches) {
    bool changed = matches->listing_changed;
    matches->listing_changed = false;
    return changed;
}

void match_index_note_events(MatchIndex *matches, Match *match) {
    if (!match->unsaved)
        g_ptr_array_add(matches->unsaved, match);
    match->unsaved = true;
}

void match_index_note_seats(MatchIndex *matches, Match *match) {
    match_index_note_events(matches, match);
    match->seats_unsaved = true;
}

const GPtrArray *match_index_unsaved(const MatchIndex *matches) {
    return matches->unsaved;
}

const GPtrArray *match_index_ended(const MatchIndex *matches) {
    return matches->ended;
}

void match_index_mark_saved(MatchIndex *matches) {
    for (guint i = 0; i < matches->unsaved->len; i++) {
        Match *match = matches->unsaved->pdata[i];
        match->unsaved = match->seats_unsaved = false;
    }
    g_ptr_array_set_size(matches->unsaved, 0);
    g_ptr_array_set_size(matches->ended, 0);
}

void match_index_trim(MatchIndex *matches) {
    while (matches->recent.length > RECENT_MATCHES || matches->recent_bytes > RECENT_MATCH_BYTES)
        match_index_remove(matches, matches->recent.tail->data);
}
