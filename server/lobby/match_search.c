#include "server/lobby/match_search.h"

#include <string.h>

#include "common/base/text.h"
#include "server/persistence/match_loader.h"
#include "server/store/archive.h"

enum {
    SHOWN_CODE_CHARACTERS = 20,
    EVENT_BYTES_PER_MESSAGE = 4096
};

void match_search_tidy_code(const char *typed, char code[CODE_LENGTH + 2]) {
    size_t length = 0;
    for (; *typed && length <= CODE_LENGTH; typed++)
        if (!g_ascii_isspace(*typed) && *typed != '-')
            code[length++] = g_ascii_toupper(*typed);
    code[length] = '\0';
    if (length != CODE_LENGTH || strspn(code, MATCH_CODE_ALPHABET) != CODE_LENGTH)
        code[0] = '\0';
}

static Match *load_finished(MatchIndex *matches, Client *client, const char *code, GError **error) {
    g_autoptr(GBytes) bytes = *code ? archive_load(match_index_store(matches), code, error) : NULL;
    Match *match = bytes ? match_loader_load_finished(matches, bytes, error) : NULL;
    if (match)
        client_charge(client, (double)g_bytes_get_size(bytes) / EVENT_BYTES_PER_MESSAGE);
    return match;
}

static Match *look_up(MatchIndex *matches, Client *client, const char *code, GError **error) {
    Match *match = match_index_find(matches, code);
    return match ? match : load_finished(matches, client, code, error);
}

Match *match_search_own(MatchIndex *matches, Client *client, const char *typed_code) {
    char code[CODE_LENGTH + 2];
    match_search_tidy_code(typed_code, code);
    g_autoptr(GError) error = NULL;
    Match *match = look_up(matches, client, code, &error);
    if (match && match_seats_owned_by(match, client->player))
        return match;
    g_autofree char *shown = text_plain(*code ? code : typed_code, SHOWN_CODE_CHARACTERS);
    if (error)
        connection_refuse(client->connection, REFUSAL(UNKNOWN), code, "%s", error->message);
    else
        connection_refuse(client->connection, REFUSAL(NO_SUCH_MATCH), shown,
                          "You have no seat in match %s.", shown);
    return NULL;
}

Match *match_search(MatchIndex *matches, Client *client, const char *typed_code) {
    char code[CODE_LENGTH + 2];
    match_search_tidy_code(typed_code, code);
    g_autoptr(GError) error = NULL;
    Match *match = look_up(matches, client, code, &error);
    if (match && (!match->unlisted || match_member(match, client) ||
                  match_seats_owned_by(match, client->player)))
        return match;

    // A right guess is refused like a wrong one, or the refusal would give it away.
    if (*code && !client_may_guess(client)) {
        connection_refuse(client->connection, REFUSAL(TOO_FAST), code,
                          "Too many wrong codes have been tried. Wait a little.");
        return NULL;
    }
    if (match)
        return match;
    if (*code)
        client_count_wrong_guess(client);
    g_autofree char *shown = text_plain(typed_code, SHOWN_CODE_CHARACTERS);
    if (error)
        connection_refuse(client->connection, REFUSAL(UNKNOWN), code, "%s", error->message);
    else
        connection_refuse(client->connection, REFUSAL(NO_SUCH_MATCH), *code ? code : shown,
                          "There is no match with the code '%s'.", shown);
    return NULL;
}
