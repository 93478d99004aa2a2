#include "server/requests/chat.h"

#include "common/base/text.h"
#include "server/lobby/match_search.h"

static bool check_chat(Client *client, const Match *match, const char *text) {
    const ServerContext *context = client->context;
    const ServerLimits *limits = &context->options.limits;
    if (!match_member(match, client))
        return connection_refuse(client->connection, REFUSAL(NOT_YOUR_SEAT), match->code,
                                 "You are not at the table of match %s.", match->code);
    if (g_utf8_strlen(text, -1) > limits->chat_characters)
        return connection_refuse(client->connection, REFUSAL(LIMIT), match->code,
                                 "A line of chat has at most %d characters.",
                                 limits->chat_characters);
    TokenRate rate = {limits->chats_per_minute / 60.0, CHAT_BURST_SECONDS};
    if (token_bucket_left(&client->chats, rate, context->now_ms) < 1)
        return connection_refuse(client->connection, REFUSAL(TOO_FAST), match->code,
                                 "You are chatting too fast: the limit is %d lines a minute.",
                                 limits->chats_per_minute);
    return true;
}

void chat_say(MatchIndex *matches, Client *client, const Parlor__ClientMessage *message) {
    const Match *match = match_search(matches, client, message->chat->match);
    size_t just_too_long = (size_t)client->context->options.limits.chat_characters + 1;
    g_autofree char *text = text_plain(message->chat->text, just_too_long);
    if (!match || !check_chat(client, match, text) || !*g_strstrip(text))
        return;
    token_bucket_charge(&client->chats, 1);
    Parlor__Said said = PARLOR__SAID__INIT;
    said.match = (char *)match->code;
    said.name = client->player->name;
    said.text = text;
    for (guint i = 0; i < match->members->len; i++)
        connection_send(g_array_index(match->members, MatchMember, i).client->connection,
                        &said.base);
}
