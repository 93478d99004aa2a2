#include "server/persistence/match_loader.h"

#include <string.h>

#include "common/base/error.h"
#include "common/rules/record.h"
#include "common/rules/registry.h"
#include "server/match/match_clock.h"
#include "server/match/match_index.h"
#include "server/store/store.h"
#include "store.pb-c.h"

static bool read_identity(const ProtobufCBinaryData *bytes, Identity *identity) {
    if (bytes->len == sizeof *identity)
        memcpy(identity, bytes->data, sizeof *identity);
    return bytes->len == sizeof *identity;
}

static bool restore_seats(Match *match, const Parlor__SavedMatch *saved) {
    for (int i = 0; i < match->seat_count; i++) {
        const Parlor__SavedSeat *kept = saved->seats[i];
        const Parlor__Outcome *outcome = saved->record->outcomes[i];
        match_clear_seat(match, i);
        if (!*outcome->name)
            continue;
        Seat *seat = &match->seats[i];
        *seat = (Seat){.name = g_strdup(outcome->name),
                       .detail = *outcome->detail ? g_strdup(outcome->detail) : NULL,
                       .bot = outcome->bot,
                       .registered = kept->registered,
                       .autopilot = kept->autopilot,
                       .bank_ms = (int)kept->bank_ms,
                       .excused = true};
        if (!read_identity(&kept->identity, &seat->identity))
            return false;
        if (*kept->player)
            seat->player = player_hold(match->server, kept->player, &seat->identity);
    }
    match->rated = saved->rated;
    return !saved->started || !match_open_seats(match);
}

static Settings *read_settings(const Parlor__SavedMatch *saved, const Seed *seed) {
    const Parlor__Record *record = saved->record;
    g_autoptr(Settings) settings = record_settings(record, NULL);
    if (!settings || !game_check_seats(settings_game(settings), (int)saved->n_seats, NULL))
        return NULL;
    bool is_sound =
        saved->started ? settings_resolve(settings, seed, NULL) : settings_check(settings, NULL);
    return is_sound ? g_steal_pointer(&settings) : NULL;
}

static bool is_whole(const Parlor__SavedMatch *saved) {
    const Parlor__Record *record = saved->record;
    return record && record->seed.len == SEED_BYTES && record->n_outcomes == saved->n_seats &&
           strlen(record->match) == CODE_LENGTH;
}

static Match *restore_match(Server *server, const Parlor__SavedMatch *saved) {
    if (!is_whole(saved))
        return NULL;
    Seed seed;
    memcpy(seed.bytes, saved->record->seed.data, SEED_BYTES);
    Settings *settings = read_settings(saved, &seed);
    if (!settings)
        return NULL;
    Match *match = match_new(server, settings, (int)saved->n_seats, &seed);
    g_strlcpy(match->code, saved->record->match, sizeof match->code);
    match->seed_chosen = saved->record->seed_chosen;
    match->ended = saved->record->ended;
    match->unlisted = saved->unlisted;
    match->bots_only = saved->bots_only;
    match->holders_keep_time = saved->holders_keep_time;
    if (saved->started) {
        match->play = play_new(settings, match->seat_count, &seed);
        match->phase = PARLOR__PHASE__PLAYING;
    } else {
        settings_use_defaults(settings, true);
    }
    if (read_identity(&saved->creator, &match->creator) && restore_seats(match, saved))
        return match;
    match_free(match);
    return NULL;
}

static bool apply_events(Match *match, const ProtobufCBinaryData *events) {
    for (size_t at = 0; at < events->len; at += EVENT_BYTES)
        if (!match->play || at + EVENT_BYTES > events->len ||
            !play_event(match->play, events->data + at))
            return false;
    return true;
}

static void forget(Match *match) {
    g_queue_unlink(&match->server->unfinished, &match->link);
    g_hash_table_remove(match->server->matches, match->code);
    match_free(match);
}

static bool apply_entry(Server *server, const Parlor__JournalEntry *entry) {
    Match *match = g_hash_table_lookup(server->matches, entry->match);
    if (match && (entry->closed || (entry->saved && !match->play)))
        forget(g_steal_pointer(&match));
    if (entry->closed)
        return true;
    if (match && entry->saved) {
        if (!is_whole(entry->saved) || entry->saved->n_seats != (size_t)match->seat_count ||
            !restore_seats(match, entry->saved))
            return false;
    } else if (entry->saved && (match = restore_match(server, entry->saved))) {
        matches_add(match, NULL);
    }
    return match && apply_events(match, &entry->events);
}

static bool apply_page(Server *server, const uint8_t *bytes, size_t size) {
    scratch_reset(server->scratch);
    const Parlor__JournalPage *page = (const Parlor__JournalPage *)scratch_unpack(
        server->scratch, &parlor__journal_page__descriptor, bytes, size, SIZE_MAX);
    for (size_t i = 0; page && i < page->n_entries; i++)
        if (!apply_entry(server, page->entries[i]))
            return false;
    return page;
}

static bool reopen(Match *match) {
    for (Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++) {
        if (seat->name && !seat->player)
            return false;
        seat->away_since_ms = match->server->now_ms;
    }
    match->unwanted_since_ms = match->server->now_ms;
    match->in_journal = true;
    if (!match->play) {
        clocks_update(match);
        return true;
    }
    match->saved_event_bytes = play_events(match->play)->len;
    clocks_start(match);
    clocks_begin_turn(match);
    return !play_is_over(match->play);
}

bool restoring_unfinished(Server *server, GError **error) {
    Store *store = server->store;
    g_autoptr(Query) query = store_query(store, "SELECT page FROM journal ORDER BY id", "");
    bool is_sound = true;
    while (is_sound && store_next_row(store, query, error)) {
        size_t size = (size_t)sqlite3_column_bytes(query, 0);
        server->journal_bytes += size;
        is_sound = apply_page(server, sqlite3_column_blob(query, 0), size);
    }
    if (*error)
        return false;
    server_wake(server);
    for (GList *each = server->unfinished.head; each && is_sound; each = each->next)
        is_sound = reopen(each->data);
    return is_sound || store_report_damage(store, "an unfinished match cannot be replayed", error);
}

Match *restoring_finished(Server *server, GBytes *bytes, GError **error) {
    size_t size = 0;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    const Parlor__SavedMatch *saved = (const Parlor__SavedMatch *)scratch_unpack(
        server->scratch, &parlor__saved_match__descriptor, data, size, SIZE_MAX);
    Match *match = saved ? restore_match(server, saved) : NULL;
    if (match && match->play && apply_events(match, &saved->record->events) &&
        play_is_over(match->play)) {
        match->phase = PARLOR__PHASE__OVER;
        return match;
    }
    if (match)
        match_free(match);
    store_report_damage(server->store, "that match cannot be replayed", error);
    return NULL;
}
