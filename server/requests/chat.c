#include "server/requests/chat.h"

#include "common/base/text.h"
#include "server/lobby/match_search.h"

// `match` is NULL for the lobby.
static bool check_chat(Client *client, const Match *match, const char *text) {
    const ServerContext *context = client->context;
    const ServerLimits *limits = &context->options.limits;
    const char *code = match ? match->code : NULL;
    if (match && !match_member(match, client))
        return connection_refuse(client->connection, REFUSAL(NOT_YOUR_SEAT), code,
                                 "You are not at the table of match %s.", code);
    if (!client_may_speak(client))
        return connection_refuse(client->connection, REFUSAL(DENIED), code,
                                 "The host has muted you.");
    if (g_utf8_strlen(text, -1) > limits->chat_characters)
        return connection_refuse(client->connection, REFUSAL(LIMIT), code,
                                 "A line of chat has at most %d characters.",
                                 limits->chat_characters);
    TokenRate rate = {limits->chats_per_minute / 60.0, CHAT_BURST_SECONDS};
    if (token_bucket_left(&client->chats, rate, context->now_ms) < 1)
        return connection_refuse(client->connection, REFUSAL(TOO_FAST), code,
                                 "You are chatting too fast: the limit is %d lines a minute.",
                                 limits->chats_per_minute);
    return true;
}

// Leaves out those who have heard it at the table `told`, which may be NULL.
static void tell_table(const Match *match, const Match *told, char *name, char *text) {
    Parlor__Said said = PARLOR__SAID__INIT;
    said.match = (char *)match->code;
    said.name = name;
    said.text = text;
    for (guint i = 0; i < match->members->len; i++) {
        const Client *reader = g_array_index(match->members, MatchMember, i).client;
        if (!client_ignores(reader, name) && !(told && match_member(told, reader)))
            connection_send(reader->connection, &said.base);
    }
}

// While a rematch waits, those who have come and those who have not are still one table.
static const Match *find_other_half(const MatchIndex *matches, const Match *match) {
    if (match->phase == PARLOR__PHASE__WAITING)
        return match_index_find(matches, match->rematch_of);
    const Match *offered = match_index_find(matches, match->rematch);
    return offered && offered->phase == PARLOR__PHASE__WAITING ? offered : NULL;
}

void chat_say(Room *room, Client *client, const Parlor__ClientMessage *message) {
    const char *code = message->chat->match;
    const Match *match = *code ? match_search(room_matches(room), client, code) : NULL;
    size_t just_too_long = (size_t)client->context->options.limits.chat_characters + 1;
    g_autofree char *text = text_plain(message->chat->text, just_too_long);
    if ((*code && !match) || !check_chat(client, match, text) || !*g_strstrip(text))
        return;
    token_bucket_charge(&client->chats, 1);
    if (!match) {
        room_say(room, client->player->name, text);
        return;
    }
    tell_table(match, NULL, client->player->name, text);
    const Match *other = find_other_half(room_matches(room), match);
    if (other)
        tell_table(other, match, client->player->name, text);
}
