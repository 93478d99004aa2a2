#include "server/persistence/match_loader.h"

#include <string.h>

#include "common/rules/record.h"
#include "server/match/lifecycle.h"
#include "server/match/rating_rules.h"
#include "server/store/boot_mark.h"

static bool read_identity(const ProtobufCBinaryData *bytes, Identity *identity) {
    if (bytes->len == sizeof *identity)
        memcpy(identity, bytes->data, sizeof *identity);
    return bytes->len == sizeof *identity;
}

static bool restore_seats(Match *match, Players *players, const Parlor__SavedMatch *saved) {
    for (int i = 0; i < match->seat_count; i++) {
        const Parlor__SavedSeat *kept = saved->seats[i];
        const Parlor__Outcome *outcome = saved->record->outcomes[i];
        match_clear_seat(match, i);
        Identity invited;
        if (*kept->kept_for && read_identity(&kept->identity, &invited))
            match_keep_seat(match, i, kept->kept_for, &invited, outcome->bot);
        if (!*outcome->name)
            continue;
        Seat *seat = &match->seats[i];
        *seat = (Seat){.name = g_strdup(outcome->name),
                       .detail = *outcome->detail ? g_strdup(outcome->detail) : NULL,
                       .bot = outcome->bot,
                       .registered = kept->registered,
                       .autopilot = kept->autopilot,
                       .helped = kept->helped || kept->autopilot,
                       .piloted = kept->piloted || kept->autopilot,
                       .rated = kept->rated,
                       .rating = kept->rating,
                       .rating_change = kept->rating_change,
                       .bank_ms = (int)kept->bank_ms,
                       .excused = true};
        if (!read_identity(&kept->identity, &seat->identity))
            return false;
        if (players && *kept->player)
            seat->player = players_hold(players, kept->player, &seat->identity);
    }
    rating_rules_restore(match, saved->rated, saved->unrated);
    return !saved->started || !match_open_seats(match);
}

static Settings *read_settings(const Parlor__SavedMatch *saved, const Seed *seed) {
    const Parlor__Record *record = saved->record;
    g_autoptr(Settings) settings = record_settings(record, NULL);
    if (!settings || !game_check_seats(settings_game(settings), (int)saved->n_seats, NULL))
        return NULL;
    bool is_sound = saved->started ? settings_resolve(settings, (int)saved->n_seats, seed, NULL)
                                   : settings_check(settings, NULL);
    return is_sound ? g_steal_pointer(&settings) : NULL;
}

static bool is_whole(const Parlor__SavedMatch *saved) {
    const Parlor__Record *record = saved->record;
    return record && record->seed.len == SEED_BYTES && record->n_outcomes == saved->n_seats &&
           strlen(record->match) == CODE_LENGTH;
}

// `players` is NULL for a finished match, which holds no names.
static Match *restore_match(const MatchIndex *matches, Players *players,
                            const Parlor__SavedMatch *saved) {
    if (!is_whole(saved) || match_index_find(matches, saved->record->match))
        return NULL;
    Seed seed;
    memcpy(seed.bytes, saved->record->seed.data, SEED_BYTES);
    Settings *settings = read_settings(saved, &seed);
    if (!settings)
        return NULL;
    Match *match = match_new(match_index_context(matches), settings, (int)saved->n_seats, &seed);
    g_strlcpy(match->code, saved->record->match, sizeof match->code);
    match->seed_chosen = saved->record->seed_chosen;
    match->ended = saved->record->ended;
    match->unlisted = saved->unlisted;
    match->by_invitation = saved->by_invitation;
    match->bots_only = saved->bots_only;
    match->clients_keep_time = saved->holders_keep_time;
    if (saved->started) {
        match->play = play_new(settings, match->seat_count, &seed);
        match->phase = PARLOR__PHASE__PLAYING;
    } else {
        settings_use_defaults(settings, true);
    }
    if (read_identity(&saved->creator, &match->creator) && restore_seats(match, players, saved))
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

static bool apply_entry(MatchIndex *matches, Players *players, const Parlor__JournalEntry *entry) {
    Match *match = match_index_find(matches, entry->match);
    if (match && (entry->closed || (entry->saved && !match->play)))
        match_index_remove(matches, g_steal_pointer(&match));
    if (entry->closed)
        return true;
    if (match && entry->saved) {
        if (!is_whole(entry->saved) || entry->saved->n_seats != (size_t)match->seat_count ||
            !restore_seats(match, players, entry->saved))
            return false;
    } else if (entry->saved && (match = restore_match(matches, players, entry->saved))) {
        match_index_add(matches, match);
    }
    return match && apply_events(match, &entry->events);
}

// Whoever saw the lost moves knows the next cards, or the rival's next throws.
static bool resume(MatchIndex *matches, Match *match, bool may_lack_moves) {
    if (may_lack_moves && match->play) {
        rating_rules_rule_out(match, UNRATED(MOVES_LOST));
        match_index_note_seats(matches, match);
    }
    match->in_journal = true;
    match->saved_event_bytes = match->play ? play_events(match->play)->len : 0;
    return lifecycle_resume(match);
}

bool match_loader_load_unfinished(MatchIndex *matches, Players *players, Journal *journal,
                                  GError **error) {
    ServerContext *context = match_index_context(matches);
    bool is_sound = true;
    const Parlor__JournalPage *page = NULL;
    while (is_sound && (page = journal_read_page(journal, context->scratch, error))) {
        for (size_t i = 0; is_sound && i < page->n_entries; i++)
            is_sound = apply_entry(matches, players, page->entries[i]);
        scratch_reset(context->scratch);
    }
    bool may_lack_moves = !*error && boot_mark_is_foreign(match_index_store(matches), error);
    if (*error)
        return false;
    server_context_refresh(context);
    for (GList *each = match_index_unfinished(matches)->head; each && is_sound; each = each->next)
        is_sound = resume(matches, each->data, may_lack_moves);
    return is_sound || store_report_damage(match_index_store(matches),
                                           "an unfinished match cannot be replayed", error);
}

Match *match_loader_load_finished(MatchIndex *matches, GBytes *bytes, GError **error) {
    ServerContext *context = match_index_context(matches);
    size_t size = 0;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    const Parlor__SavedMatch *saved = (const Parlor__SavedMatch *)scratch_unpack(
        context->scratch, &parlor__saved_match__descriptor, data, size, SIZE_MAX);
    Match *match = saved ? restore_match(matches, NULL, saved) : NULL;
    if (match && match->play && apply_events(match, &saved->record->events) &&
        play_is_over(match->play)) {
        match->phase = PARLOR__PHASE__OVER;
        match_index_add(matches, match);
        return match;
    }
    if (match)
        match_free(match);
    store_report_damage(match_index_store(matches), "that match cannot be replayed", error);
    return NULL;
}
