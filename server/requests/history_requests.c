#include "server/requests/history_requests.h"

#include "common/base/text.h"
#include "common/net/frame.h"
#include "common/rules/record.h"
#include "common/rules/registry.h"
#include "server/match/match_index.h"
#include "server/store/accounts.h"
#include "server/store/archive.h"

// Past views come from playing the events again. A cursor is such a play, kept between pages so
// that reading a whole match costs one replay.
static Play *find_cursor(Connection *connection, const Match *match, const char *key,
                         uint32_t from) {
    if (!connection->view_cursors)
        connection->view_cursors =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)play_free);
    Play *cursor = g_hash_table_lookup(connection->view_cursors, key);
    if (cursor && play_step(cursor) <= from)
        return cursor;
    if (g_hash_table_size(connection->view_cursors) >= MAX_VIEW_CURSORS)
        g_hash_table_remove_all(connection->view_cursors);
    cursor = play_new(match->settings, match->seat_count, &match->seed);
    g_hash_table_insert(connection->view_cursors, g_strdup(key), cursor);
    return cursor;
}

static void fill_views(const Match *match, Play *cursor, uint32_t from, Parlor__Views *views) {
    enum {
        STATES_FIELD = 3
    };
    Scratch *scratch = match->server->scratch;
    const GByteArray *events = play_events(match->play);
    // Encoded at once, as a view may point into a play that moves on.
    ProtobufCMessageUnknownField *states = views->base.unknown_fields =
        SCRATCH_ARRAY(scratch, ProtobufCMessageUnknownField, VIEWS_PAGE_STATES);
    int64_t deadline = g_get_monotonic_time() + PASS_BUDGET_MICROSECONDS;
    size_t bytes = 0;
    views->next = from;
    do {
        if (play_step(cursor) == views->next) {
            Parlor__State *state = play_state(cursor, views->seat, scratch);
            state->match = views->match;
            *states = frame_encode_field(STATES_FIELD, &state->base, scratch);
            bytes += states++->len;
            views->base.n_unknown_fields++;
            views->next++;
        }
        views->more = views->next <= play_step(match->play);
        if (views->more)
            play_follow(cursor, events->data, events->len, play_step(cursor) + 1);
    } while (views->more && views->base.n_unknown_fields < VIEWS_PAGE_STATES &&
             bytes < PAGE_BYTES && g_get_monotonic_time() < deadline);
}

static bool may_see_seat(const Match *match, const Connection *connection, int seat) {
    return seat == SPECTATOR ||
           (seat >= 0 && seat < match->seat_count &&
            (match->phase == PARLOR__PHASE__OVER || match->seats[seat].holder == connection));
}

void lookups_views(Connection *connection, const Parlor__ClientMessage *message) {
    const Parlor__GetViews *request = message->get_views;
    const Match *match = matches_find(connection, request->match);
    if (!match)
        return;
    if (!may_see_seat(match, connection, request->seat)) {
        connection_refuse(connection, REFUSAL(NOT_YOUR_SEAT), match->code,
                          "Seat %d of match %s is not yours.", request->seat, match->code);
        return;
    }
    Parlor__Views views = PARLOR__VIEWS__INIT;
    views.match = (char *)match->code;
    views.seat = request->seat;
    views.next = request->from;
    if (match->play && request->from <= play_step(match->play)) {
        g_autofree char *key = g_strdup_printf("%s %d", match->code, request->seat);
        fill_views(match, find_cursor(connection, match, key, request->from), request->from,
                   &views);
        if (!views.more)
            g_hash_table_remove(connection->view_cursors, key);
    }
    connection_answer(connection, &views.base);
}

void lookups_record(Connection *connection, const Parlor__ClientMessage *message) {
    Match *match = matches_find(connection, message->get_record->match);
    if (!match)
        return;
    if (match->phase != PARLOR__PHASE__OVER) {
        connection_refuse(connection, REFUSAL(BAD_REQUEST), match->code,
                          "Match %s has no record, as it has not been played to its end.",
                          match->code);
        return;
    }
    if (!match->record)
        match->record = record_pack(match_record(match));
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(match->record, &size);
    size_t from = MIN(message->get_record->from, size), until = MIN(from + PAGE_BYTES, size);
    Parlor__RecordPart part = PARLOR__RECORD_PART__INIT;
    part.match = match->code;
    part.data = (ProtobufCBinaryData){until - from, (uint8_t *)bytes + from};
    part.next = until < size ? (uint32_t)until : 0;
    connection_answer(connection, &part.base);
    if (!part.next)
        g_clear_pointer(&match->record, g_bytes_unref);
}

static void answer_or_refuse(Connection *connection, const ProtobufCMessage *answer,
                             const GError *error) {
    if (error)
        connection_refuse(connection, REFUSAL(UNKNOWN), NULL, "%s", error->message);
    else
        connection_answer(connection, answer);
}

void lookups_history(Connection *connection, const Parlor__ClientMessage *message) {
    const Parlor__GetHistory *request = message->get_history;
    Server *server = connection->server;
    if (!store_keeps_matches(server->store)) {
        connection_refuse(connection, REFUSAL(UNKNOWN), NULL, "This server keeps no history: %s.",
                          server->options.invite ? "another parlor of yours has the store open"
                                                 : "it runs with no store");
        return;
    }
    g_autofree char *name = text_plain(request->name, MAX_NAME_CHARACTERS);
    g_autofree char *key = text_name_key(name);
    bool is_own = !*key || g_str_equal(key, connection->player->key);
    Identity identity = is_own ? connection->player->identity : identity_of(key, NULL, 0);
    Parlor__History history = PARLOR__HISTORY__INIT;
    g_autoptr(GError) error = NULL;
    archive_history(server->store, &identity, is_own, request->from, server->scratch, &history,
                    &error);
    answer_or_refuse(connection, &history.base, error);
}

void lookups_ratings(Connection *connection, const Parlor__ClientMessage *message) {
    Server *server = connection->server;
    g_autoptr(GError) error = NULL;
    const Game *game = registry_find(message->get_ratings->game, &error);
    if (!game) {
        connection_refuse(connection, REFUSAL(NO_SUCH_GAME), NULL, "%s", error->message);
        return;
    }
    Parlor__Ratings ratings = PARLOR__RATINGS__INIT;
    ratings.game = (char *)game->name;
    accounts_ratings(server->store, message->get_ratings->from, server->scratch, &ratings, &error);
    answer_or_refuse(connection, &ratings.base, error);
}
