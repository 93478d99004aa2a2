#include "server/requests/history_requests.h"

#include "common/base/text.h"
#include "common/net/frame.h"
#include "common/rules/record.h"
#include "common/rules/registry.h"
#include "server/lobby/match_search.h"
#include "server/store/archive.h"
#include "server/store/ratings.h"

// Past views come from playing the events again. A cursor is such a play, kept between pages so
// that reading a whole match costs one replay.
static Play *find_cursor(Client *client, const Match *match, const char *key, uint32_t from) {
    if (!client->view_cursors)
        client->view_cursors =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)play_free);
    Play *cursor = g_hash_table_lookup(client->view_cursors, key);
    if (cursor && play_step(cursor) <= from)
        return cursor;
    if (g_hash_table_size(client->view_cursors) >= MAX_VIEW_CURSORS)
        g_hash_table_remove_all(client->view_cursors);
    cursor = play_new(match->settings, match->seat_count, &match->seed);
    g_hash_table_insert(client->view_cursors, g_strdup(key), cursor);
    return cursor;
}

static void fill_views(const Match *match, Play *cursor, uint32_t from, Parlor__Views *views) {
    enum {
        STATES_FIELD = 3
    };
    Scratch *scratch = match->context->scratch;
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

static bool may_see_seat(const Match *match, const Client *client, int seat) {
    return seat == SPECTATOR ||
           (seat >= 0 && seat < match->seat_count &&
            (match->phase == PARLOR__PHASE__OVER || match->seats[seat].client == client));
}

void history_requests_views(MatchIndex *matches, Client *client,
                            const Parlor__ClientMessage *message) {
    const Parlor__GetViews *request = message->get_views;
    const Match *match = match_search(matches, client, request->match);
    if (!match)
        return;
    if (!may_see_seat(match, client, request->seat)) {
        connection_refuse(client->connection, REFUSAL(NOT_YOUR_SEAT), match->code,
                          "Seat %d of match %s is not yours.", request->seat, match->code);
        return;
    }
    if (match->untold_result)
        connection_hold_output(client->connection);
    Parlor__Views views = PARLOR__VIEWS__INIT;
    views.match = (char *)match->code;
    views.seat = request->seat;
    views.next = request->from;
    if (match->play && request->from <= play_step(match->play)) {
        g_autofree char *key = g_strdup_printf("%s %d", match->code, request->seat);
        fill_views(match, find_cursor(client, match, key, request->from), request->from, &views);
        if (!views.more)
            g_hash_table_remove(client->view_cursors, key);
    }
    connection_answer(client->connection, &views.base);
}

void history_requests_record(MatchIndex *matches, Client *client,
                             const Parlor__ClientMessage *message) {
    Match *match = match_search(matches, client, message->get_record->match);
    if (!match)
        return;
    if (match->phase != PARLOR__PHASE__OVER) {
        connection_refuse(client->connection, REFUSAL(BAD_REQUEST), match->code,
                          "Match %s has no record, as it has not been played to its end.",
                          match->code);
        return;
    }
    if (match->untold_result)
        connection_hold_output(client->connection);
    if (!match->record)
        match->record = record_pack(match_record(match));
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(match->record, &size);
    size_t from = MIN(message->get_record->from, size), until = MIN(from + PAGE_BYTES, size);
    Parlor__RecordPart part = PARLOR__RECORD_PART__INIT;
    part.match = match->code;
    part.data = (ProtobufCBinaryData){until - from, (uint8_t *)bytes + from};
    part.next = until < size ? (uint32_t)until : 0;
    connection_answer(client->connection, &part.base);
    if (!part.next)
        g_clear_pointer(&match->record, g_bytes_unref);
}

static void answer_or_refuse(Client *client, const ProtobufCMessage *answer, const GError *error) {
    connection_hold_output(client->connection);
    if (error)
        connection_refuse(client->connection, REFUSAL(UNKNOWN), NULL, "%s", error->message);
    else
        connection_answer(client->connection, answer);
}

static int compare_newest_first(const void *one, const void *other) {
    const Match *first = *(const Match *const *)one, *second = *(const Match *const *)other;
    if (first->ended != second->ended)
        return first->ended < second->ended ? 1 : -1;
    return first->serial < second->serial ? 1 : -1;
}

// `from` counts matches here.
static void answer_with_recent(const MatchIndex *matches, Client *client, uint64_t from) {
    g_autoptr(GList) all = match_index_all(matches);
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    client_charge(client, (double)g_list_length(all) / MATCHES_SEARCHED_PER_MESSAGE);
    for (GList *each = all; each; each = each->next) {
        const Match *match = each->data;
        if (match->phase == PARLOR__PHASE__OVER && match_seats_owned_by(match, client->player))
            g_ptr_array_add(own, each->data);
    }
    g_ptr_array_sort(own, compare_newest_first);
    Parlor__History history = PARLOR__HISTORY__INIT;
    history.matches =
        SCRATCH_ARRAY(client->context->scratch, Parlor__PastMatch *, HISTORY_PAGE_MATCHES);
    for (size_t bytes = 0;
         from < own->len && history.n_matches < HISTORY_PAGE_MATCHES && bytes < PAGE_BYTES;) {
        Parlor__PastMatch *summary = match_summary(own->pdata[from++]);
        history.matches[history.n_matches++] = summary;
        bytes += protobuf_c_message_get_packed_size(&summary->base);
    }
    history.next = from < own->len ? from : 0;
    answer_or_refuse(client, &history.base, NULL);
}

void history_requests_history(MatchIndex *matches, Client *client,
                              const Parlor__ClientMessage *message) {
    const Parlor__GetHistory *request = message->get_history;
    ServerContext *context = client->context;
    bool has_archive = store_keeps_matches(match_index_store(matches));
    if (!has_archive && request->or_recent && !*request->name) {
        answer_with_recent(matches, client, request->from);
        return;
    }
    if (!has_archive) {
        connection_refuse(client->connection, REFUSAL(UNKNOWN), NULL,
                          "This server keeps no history: %s.",
                          context->options.invite ? "another parlor of yours has the store open"
                                                  : "it runs with no store");
        return;
    }
    g_autofree char *name = text_plain(request->name, MAX_NAME_CHARACTERS);
    g_autofree char *key = text_name_key(name);
    bool is_own = !*key || g_str_equal(key, client->player->key);
    StoredAccount account = {.identity = client->player->identity};
    Parlor__History history = PARLOR__HISTORY__INIT;
    g_autoptr(GError) error = NULL;
    if (is_own || accounts_find(match_index_store(matches), name, &account, &error))
        archive_history(match_index_store(matches), &account.identity, is_own, request->from,
                        context->scratch, &history, &error);
    answer_or_refuse(client, &history.base, error);
}

void history_requests_ratings(MatchIndex *matches, Client *client,
                              const Parlor__ClientMessage *message) {
    ServerContext *context = client->context;
    g_autoptr(GError) error = NULL;
    const Game *game = registry_find(message->get_ratings->game, &error);
    if (!game) {
        connection_refuse(client->connection, REFUSAL(NO_SUCH_GAME), NULL, "%s", error->message);
        return;
    }
    Parlor__Ratings ratings = PARLOR__RATINGS__INIT;
    ratings.game = (char *)game->name;
    ratings_read_page(match_index_store(matches), message->get_ratings->from, context->scratch,
                      &ratings, &error);
    answer_or_refuse(client, &ratings.base, error);
}
