#include "server/requests/chat.h"

#include "common/base/text.h"
#include "server/match/match_index.h"

static bool check_chat(Connection *connection, const Match *match, const char *text) {
    const Server *server = connection->server;
    const Limits *limits = &server->options.limits;
    if (!match_member(match, connection))
        return connection_refuse(connection, REFUSAL(NOT_YOUR_SEAT), match->code,
                                 "You are not at the table of match %s.", match->code);
    if (g_utf8_strlen(text, -1) > limits->chat_characters)
        return connection_refuse(connection, REFUSAL(LIMIT), match->code,
                                 "A line of chat has at most %d characters.",
                                 limits->chat_characters);
    if (allowance_left(&connection->chats, limits->chats_per_minute / 60.0, CHAT_BURST_SECONDS,
                       server->now_ms) < 1)
        return connection_refuse(connection, REFUSAL(TOO_FAST), match->code,
                                 "You are chatting too fast: the limit is %d lines a minute.",
                                 limits->chats_per_minute);
    return true;
}

void chat_say(Connection *connection, const Parlor__ClientMessage *message) {
    const Match *match = matches_find(connection, message->chat->match);
    size_t just_too_long = (size_t)connection->server->options.limits.chat_characters + 1;
    g_autofree char *text = text_plain(message->chat->text, just_too_long);
    if (!match || !check_chat(connection, match, text) || !*g_strstrip(text))
        return;
    connection->chats.spent++;
    Parlor__Said said = PARLOR__SAID__INIT;
    said.match = (char *)match->code;
    said.name = connection->player->name;
    said.text = text;
    for (guint i = 0; i < match->members->len; i++)
        connection_send(g_array_index(match->members, Member, i).connection, &said.base);
}
