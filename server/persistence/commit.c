#include "server/persistence/commit.h"

#include "common/net/encoding.h"
#include "server/match/match.h"
#include "server/store/accounts.h"
#include "server/store/archive.h"

enum {
    // The journal is rewritten from the unfinished matches once it is this large, and has grown
    // this many times since the last rewrite, so that what has finished does not slow the start.
    SMALL_JOURNAL_BYTES = 2 * 1024 * 1024,
    JOURNAL_GROWTH = 4,
    ROW_OVERHEAD_BYTES = 64,
    FULL_PAGE_BYTES = 1024 * 1024,
    PAGE_ENTRIES_FIELD = 1,
};

static Parlor__SavedSeat *describe_seat(const Seat *seat, Scratch *scratch) {
    Parlor__SavedSeat *saved = SCRATCH_ARRAY(scratch, Parlor__SavedSeat, 1);
    parlor__saved_seat__init(saved);
    saved->player = seat->player ? seat->player->name : NULL;
    saved->identity = (ProtobufCBinaryData){sizeof(Identity), (uint8_t *)seat->identity.bytes};
    saved->registered = seat->registered;
    saved->autopilot = seat->autopilot;
    saved->bank_ms = (uint32_t)seat->bank_ms;
    return saved;
}

static Parlor__SavedMatch *describe_match(const Match *match) {
    Scratch *scratch = match->server->scratch;
    Parlor__SavedMatch *saved = SCRATCH_ARRAY(scratch, Parlor__SavedMatch, 1);
    parlor__saved_match__init(saved);
    saved->record = match_record(match);
    saved->n_seats = (size_t)match->seat_count;
    saved->seats = SCRATCH_ARRAY(scratch, Parlor__SavedSeat *, saved->n_seats);
    for (int seat = 0; seat < match->seat_count; seat++)
        saved->seats[seat] = describe_seat(&match->seats[seat], scratch);
    saved->started = match->play != NULL;
    saved->unlisted = match->unlisted;
    saved->rated = match->rated;
    saved->bots_only = match->bots_only;
    saved->holders_keep_time = match->holders_keep_time;
    saved->creator = (ProtobufCBinaryData){sizeof(Identity), (uint8_t *)match->creator.bytes};
    return saved;
}

// A place in a queue ends with its connection, so it is not kept.
static bool belongs_in_journal(const Match *match) {
    return match_is_unfinished(match) && !match->queue;
}

static Parlor__JournalEntry describe_change(const Match *match, bool from_the_start) {
    Parlor__JournalEntry entry = PARLOR__JOURNAL_ENTRY__INIT;
    entry.match = (char *)match->code;
    entry.closed = !match_is_unfinished(match);
    if (entry.closed)
        return entry;
    if (from_the_start || match->seats_unsaved)
        entry.saved = describe_match(match);
    const GByteArray *events = match->play ? play_events(match->play) : NULL;
    size_t from = from_the_start ? 0 : match->saved_event_bytes;
    if (events && events->len > from)
        entry.events = (ProtobufCBinaryData){events->len - from, events->data + from};
    return entry;
}

typedef struct {
    Store *store;
    GString *page;
    size_t written;
} JournalWriter;

static bool write_page(JournalWriter *writer, GError **error) {
    GString *page = writer->page;
    if (page->len == 0)
        return true;
    writer->written += page->len + ROW_OVERHEAD_BYTES;
    Query *query = store_query(writer->store, "INSERT INTO journal VALUES (NULL, ?)", "b",
                               page->str, page->len);
    bool written = store_run(writer->store, query, error);
    g_string_truncate(page, 0);
    return written;
}

static bool write_entry(JournalWriter *writer, const Match *match, bool from_the_start,
                        GError **error) {
    Parlor__JournalEntry entry = describe_change(match, from_the_start);
    size_t size = parlor__journal_entry__get_packed_size(&entry), start = writer->page->len;
    g_string_set_size(writer->page, start + encoding_field_size(PAGE_ENTRIES_FIELD, size));
    uint8_t *at = encoding_put_head((uint8_t *)writer->page->str + start, PAGE_ENTRIES_FIELD, size);
    parlor__journal_entry__pack(&entry, at);
    scratch_reset(match->server->scratch);
    return writer->page->len < FULL_PAGE_BYTES || write_page(writer, error);
}

static bool write_changes(Server *server, JournalWriter *writer, GError **error) {
    for (guint i = 0; i < server->unsaved->len; i++) {
        const Match *match = server->unsaved->pdata[i];
        if ((match->in_journal || belongs_in_journal(match)) &&
            !write_entry(writer, match, false, error))
            return false;
    }
    return write_page(writer, error);
}

static bool rewrite_journal(Server *server, JournalWriter *writer, GError **error) {
    if (!store_run(server->store, store_query(server->store, "DELETE FROM journal", ""), error))
        return false;
    for (GList *each = server->unfinished.tail; each; each = each->prev)
        if (belongs_in_journal(each->data) && !write_entry(writer, each->data, true, error))
            return false;
    return write_page(writer, error);
}

static bool write_finished(Server *server, GError **error) {
    bool keeps_matches = store_keeps_matches(server->store);
    for (guint i = 0; i < server->unsaved->len; i++) {
        const Match *match = server->unsaved->pdata[i];
        if (match->phase != PARLOR__PHASE__OVER || !(keeps_matches || match->rated))
            continue;
        scratch_reset(server->scratch);
        const Parlor__SavedMatch *saved = describe_match(match);
        if ((keeps_matches && !archive_add(server->store, saved, error)) ||
            (match->rated && !accounts_rate(server->store, saved->record, error)))
            return false;
    }
    return true;
}

// After the matches, so that those played as a guest in this very pass go to the account too.
static bool write_accounts(Server *server, GError **error) {
    for (guint i = 0; i < server->enrolled->len; i++)
        if (!accounts_add(server->store, server->enrolled->pdata[i], error))
            return false;
    return true;
}

static bool write_all(Server *server, GError **error) {
    g_autoptr(GString) page = g_string_new("");
    JournalWriter writer = {server->store, page, 0};
    bool rewrites =
        server->journal_bytes > MAX(SMALL_JOURNAL_BYTES, JOURNAL_GROWTH * server->snapshot_bytes);
    bool written = store_begin(server->store, error) && write_finished(server, error) &&
                   write_accounts(server, error);
    if (written && store_keeps_matches(server->store))
        written = (rewrites ? rewrite_journal : write_changes)(server, &writer, error);
    if (!store_end(server->store, written, error))
        return false;
    if (rewrites)
        server->journal_bytes = server->snapshot_bytes = writer.written;
    else
        server->journal_bytes += writer.written;
    server->counters.commits++;
    return true;
}

static bool has_something_to_write(const Server *server) {
    if (server->enrolled->len > 0 || store_keeps_matches(server->store))
        return server->enrolled->len > 0 || server->unsaved->len > 0;
    for (guint i = 0; i < server->unsaved->len; i++) {
        const Match *match = server->unsaved->pdata[i];
        if (match->rated && match->phase == PARLOR__PHASE__OVER)
            return true;
    }
    return false;
}

bool saving_commit(Server *server, GError **error) {
    if (has_something_to_write(server) && !write_all(server, error))
        return false;
    for (guint i = 0; i < server->unsaved->len; i++) {
        Match *match = server->unsaved->pdata[i];
        match->unsaved = match->seats_unsaved = false;
        match->in_journal = belongs_in_journal(match);
        match->saved_event_bytes = match->play ? play_events(match->play)->len : 0;
    }
    g_ptr_array_set_size(server->unsaved, 0);
    g_ptr_array_set_size(server->enrolled, 0);
    return true;
}
