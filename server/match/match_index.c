#include "server/match/match_index.h"

#include <sodium.h>
#include <string.h>

#include "common/base/text.h"
#include "server/lobby/lobby.h"
#include "server/lobby/matchmaking.h"
#include "server/persistence/match_loader.h"
#include "server/store/archive.h"

// No 0, O, 1, I or L, which are mistaken for each other.
static const char code_alphabet[] = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";
enum {
    SHOWN_CODE_CHARACTERS = 20,
    MATCH_OVERHEAD_BYTES = 16 * 1024,
    EVENT_BYTES_PER_MESSAGE = 4096
};

bool matches_check_room_to_join(Connection *connection) {
    int limit = connection->server->options.limits.matches_per_connection;
    int unfinished = (int)connection->matches->len;
    for (guint i = 0; i < connection->matches->len && unfinished >= limit; i++)
        unfinished -= !match_is_unfinished(connection->matches->pdata[i]);
    return unfinished < limit ||
           connection_refuse(connection, REFUSAL(LIMIT), NULL,
                             "One connection can be in at most %d matches at once.", limit);
}

bool matches_check_room_to_create(Connection *connection) {
    const Server *server = connection->server;
    const Limits *limits = &server->options.limits;
    if (server->unfinished.length >= (guint)limits->matches)
        return connection_refuse(connection, REFUSAL(LIMIT), NULL,
                                 "The server is at its limit of %d matches.", limits->matches);
    if (connection->peer->matches >= limits->matches_per_address)
        return connection_refuse(connection, REFUSAL(LIMIT), NULL,
                                 "Your address is at its limit of %d matches.",
                                 limits->matches_per_address);
    return matches_check_room_to_join(connection);
}

static void draw_code(const Server *server, char code[CODE_LENGTH + 1]) {
    do {
        uint64_t number;
        randombytes_buf(&number, sizeof number);
        for (int i = 0; i < CODE_LENGTH; i++, number /= sizeof code_alphabet - 1)
            code[i] = code_alphabet[number % (sizeof code_alphabet - 1)];
    } while (g_hash_table_contains(server->matches, code) || archive_has(server->store, code));
}

void matches_add(Match *match, const Connection *creator) {
    Server *server = match->server;
    if (!*match->code)
        draw_code(server, match->code);
    if (creator) {
        match->creator = creator->player->identity;
        match->origin = creator->peer;
        match->origin->matches++;
    }
    match->serial = ++server->last_serial;
    g_hash_table_insert(server->matches, match->code, match);
    g_queue_push_head_link(&server->unfinished, &match->link);
}

void matches_close(Match *match) {
    g_queue_unlink(&match->server->unfinished, &match->link);
    queue_remove(match);
    if (match->origin)
        match->origin->matches--;
    match->origin = NULL;
    g_clear_pointer(&match->timer, event_free);
    for (Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++) {
        if (!seat->player)
            continue;
        seat->identity = seat->player->identity;
        g_clear_pointer(&seat->player, player_release);
    }
    match_note_seats(match);
    lobby_note_change(match);
}

static void leave_recent(Match *match) {
    if (!match->recent_bytes)
        return;
    g_queue_unlink(&match->server->recent, &match->link);
    match->server->recent_bytes -= match->recent_bytes;
    match->recent_bytes = 0;
}

void matches_settle(Match *match) {
    leave_recent(match);
    if (match_is_unfinished(match) || match->members->len > 0)
        return;
    match->recent_bytes = MATCH_OVERHEAD_BYTES + (match->play ? play_events(match->play)->len : 0);
    match->server->recent_bytes += match->recent_bytes;
    g_queue_push_head_link(&match->server->recent, &match->link);
}

void matches_trim_recent(Server *server) {
    while (server->recent.length > RECENT_MATCHES || server->recent_bytes > RECENT_MATCH_BYTES) {
        Match *match = server->recent.tail->data;
        leave_recent(match);
        g_hash_table_remove(server->matches, match->code);
        match_free(match);
    }
}

void matches_free_all(Server *server) {
    g_autoptr(GList) all = g_hash_table_get_values(server->matches);
    for (GList *each = all; each; each = each->next) {
        queue_remove(each->data);
        match_free(each->data);
    }
}

// Capitals, without spaces and dashes; empty if that is no code.
static void tidy_code(const char *typed, char code[CODE_LENGTH + 2]) {
    size_t length = 0;
    for (; *typed && length <= CODE_LENGTH; typed++)
        if (!g_ascii_isspace(*typed) && *typed != '-')
            code[length++] = g_ascii_toupper(*typed);
    code[length] = '\0';
    if (length != CODE_LENGTH || strspn(code, code_alphabet) != CODE_LENGTH)
        code[0] = '\0';
}

static Match *load_finished(Connection *connection, const char *code, GError **error) {
    Server *server = connection->server;
    g_autoptr(GBytes) bytes = *code ? archive_load(server->store, code, error) : NULL;
    Match *match = bytes ? restoring_finished(server, bytes, error) : NULL;
    if (!match)
        return NULL;
    connection->messages.spent += (double)g_bytes_get_size(bytes) / EVENT_BYTES_PER_MESSAGE;
    g_hash_table_insert(server->matches, match->code, match);
    matches_settle(match);
    return match;
}

static Match *look_up(Connection *connection, const char *code, GError **error) {
    Match *match = g_hash_table_lookup(connection->server->matches, code);
    return match ? match : load_finished(connection, code, error);
}

Match *matches_find_own(Connection *connection, const char *typed_code) {
    char code[CODE_LENGTH + 2];
    tidy_code(typed_code, code);
    g_autoptr(GError) error = NULL;
    Match *match = look_up(connection, code, &error);
    if (match && match_seats_owned_by(match, connection->player))
        return match;
    g_autofree char *shown = text_plain(*code ? code : typed_code, SHOWN_CODE_CHARACTERS);
    if (error)
        connection_refuse(connection, REFUSAL(UNKNOWN), code, "%s", error->message);
    else
        connection_refuse(connection, REFUSAL(NO_SUCH_MATCH), shown,
                          "You have no seat in match %s.", shown);
    return NULL;
}

Match *matches_find(Connection *connection, const char *typed_code) {
    char code[CODE_LENGTH + 2];
    tidy_code(typed_code, code);
    g_autoptr(GError) error = NULL;
    Match *match = look_up(connection, code, &error);
    if (match && (!match->unlisted || match_member(match, connection) ||
                  match_seats_owned_by(match, connection->player)))
        return match;

    // A right guess is refused like a wrong one, or the refusal would give it away.
    if (*code && !connection_may_guess(connection)) {
        connection_refuse(connection, REFUSAL(TOO_FAST), code,
                          "Too many wrong codes have been tried. Wait a little.");
        return NULL;
    }
    if (match)
        return match;
    if (*code)
        connection_count_wrong_guess(connection);
    g_autofree char *shown = text_plain(typed_code, SHOWN_CODE_CHARACTERS);
    if (error)
        connection_refuse(connection, REFUSAL(UNKNOWN), code, "%s", error->message);
    else
        connection_refuse(connection, REFUSAL(NO_SUCH_MATCH), *code ? code : shown,
                          "There is no match with the code '%s'.", shown);
    return NULL;
}
