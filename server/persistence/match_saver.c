#include "server/persistence/match_saver.h"

#include "server/store/archive.h"
#include "server/store/ratings.h"

static Parlor__SavedSeat *describe_seat(const Seat *seat, Scratch *scratch) {
    Parlor__SavedSeat *saved = SCRATCH_ARRAY(scratch, Parlor__SavedSeat, 1);
    parlor__saved_seat__init(saved);
    saved->player = seat->player ? seat->player->name : NULL;
    saved->identity = (ProtobufCBinaryData){sizeof(Identity), (uint8_t *)seat->identity.bytes};
    saved->registered = seat->registered;
    saved->autopilot = seat->autopilot;
    saved->kept_for = seat->kept_for;
    saved->piloted = seat->piloted;
    saved->helped = seat->helped;
    saved->rated = seat->rated;
    saved->bank_ms = (uint32_t)seat->bank_ms;
    return saved;
}

static Parlor__SavedMatch *describe_match(const Match *match) {
    Scratch *scratch = match->context->scratch;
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
    saved->unrated = match->unrated;
    saved->by_invitation = match->by_invitation;
    saved->bots_only = match->bots_only;
    saved->holders_keep_time = match->clients_keep_time;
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

bool match_saver_has_work(const MatchIndex *matches) {
    if (store_keeps_matches(match_index_store(matches)))
        return match_index_unsaved(matches)->len > 0;
    const GPtrArray *ended = match_index_ended(matches);
    for (guint i = 0; i < ended->len; i++)
        if (((const Match *)ended->pdata[i])->rated)
            return true;
    return false;
}

static bool write_ratings(Store *store, Match *match, Parlor__SavedMatch *saved, GError **error) {
    SeatSet rated_against[MAX_SEATS];
    for (int seat = 0; seat < match->seat_count; seat++)
        rated_against[seat] = match->seats[seat].rated_against;
    if (!ratings_update(store, saved, rated_against, error))
        return false;
    for (int seat = 0; seat < match->seat_count; seat++) {
        match->seats[seat].rating = saved->seats[seat]->rating;
        match->seats[seat].rating_change = saved->seats[seat]->rating_change;
    }
    return true;
}

bool match_saver_write_ended(const MatchIndex *matches, GError **error) {
    Store *store = match_index_store(matches);
    bool keeps_matches = store_keeps_matches(store);
    const GPtrArray *ended = match_index_ended(matches);
    for (guint i = 0; i < ended->len; i++) {
        Match *match = ended->pdata[i];
        if (!keeps_matches && !match->rated)
            continue;
        scratch_reset(match->context->scratch);
        Parlor__SavedMatch *saved = describe_match(match);
        if ((match->rated && !write_ratings(store, match, saved, error)) ||
            (keeps_matches && !archive_add(store, saved, match_summary(match), error)))
            return false;
    }
    return true;
}

static bool write_entry(Journal *journal, const Match *match, bool from_the_start, GError **error) {
    scratch_reset(match->context->scratch);
    Parlor__JournalEntry entry = describe_change(match, from_the_start);
    return journal_add(journal, &entry, error);
}

static bool write_changes(const GPtrArray *unsaved, Journal *journal, GError **error) {
    for (guint i = 0; i < unsaved->len; i++) {
        const Match *match = unsaved->pdata[i];
        if ((match->in_journal || belongs_in_journal(match)) &&
            !write_entry(journal, match, false, error))
            return false;
    }
    return true;
}

static bool write_whole(const GQueue *unfinished, Journal *journal, GError **error) {
    for (GList *each = unfinished->tail; each; each = each->prev)
        if (belongs_in_journal(each->data) && !write_entry(journal, each->data, true, error))
            return false;
    return true;
}

bool match_saver_write_journal(const MatchIndex *matches, Journal *journal, GError **error) {
    if (!store_keeps_matches(match_index_store(matches)))
        return true;
    bool rewrite = journal_wants_rewrite(journal);
    return journal_begin(journal, rewrite, error) &&
           (rewrite ? write_whole(match_index_unfinished(matches), journal, error)
                    : write_changes(match_index_unsaved(matches), journal, error)) &&
           journal_flush(journal, error);
}

void match_saver_mark_saved(MatchIndex *matches) {
    const GPtrArray *unsaved = match_index_unsaved(matches);
    for (guint i = 0; i < unsaved->len; i++) {
        Match *match = unsaved->pdata[i];
        match->in_journal = belongs_in_journal(match);
        match->saved_event_bytes = match->play ? play_events(match->play)->len : 0;
    }
    match_index_mark_saved(matches);
}
