#include "server/core/server_limits.h"

#define LIMIT(key) LIMIT_FIELD(ServerLimits, key)
enum {
    MEBIBYTE = 1024 * 1024
};

const LimitEntry server_limit_table[] = {
    {LIMIT(frame_bytes), MAX_CLIENT_FRAME_BYTES, 1, MAX_SERVER_FRAME_BYTES, "one message", false},
    {LIMIT(name_characters), MAX_NAME_CHARACTERS, 1, MAX_NAME_CHARACTERS, "a name", false},
    {LIMIT(chat_characters), MAX_CHAT_CHARACTERS, 1, 2000, "a line of chat", false},
    {LIMIT(messages_per_second), 500, 1, LIMIT_UNLIMITED, "of a connection, due moves aside", true},
    {LIMIT(chats_per_minute), 60, 1, LIMIT_UNLIMITED, "of a connection", true},
    {LIMIT(guesses_per_minute), 60, 1, LIMIT_UNLIMITED, "wrong codes and passwords of an address",
     true},
    {LIMIT(connections), 16000, 1, LIMIT_UNLIMITED, "in all", true},
    {LIMIT(connections_per_address), 2000, 1, LIMIT_UNLIMITED, "from one address", true},
    {LIMIT(matches), 20000, 1, LIMIT_UNLIMITED, "unfinished, in all", true},
    {LIMIT(matches_per_address), 5000, 1, LIMIT_UNLIMITED, "unfinished, made from one address",
     true},
    {LIMIT(matches_per_connection), 1024, 1, LIMIT_UNLIMITED, "played or watched at once", true},
    {LIMIT(hello_ms), 10000, 1, LIMIT_UNLIMITED, "to say hello; 12 times this to type a password",
     true},
    {LIMIT(heartbeat_ms), HEARTBEAT_MS, 1, LIMIT_UNLIMITED,
     "silence before a ping; 3 times is dead", true},
    {LIMIT(grace_ms), GRACE_MS, 1, LIMIT_UNLIMITED, "how long a seat waits for its player", false},
    {LIMIT(round_pause_ms), 6000, 1, LIMIT_UNLIMITED, "between the rounds of a tournament", false},
    {LIMIT(idle_ms), 20000, 1, LIMIT_UNLIMITED, "until a rival may claim; the warning is as long",
     false},
    {LIMIT(output_bytes), 8 * MEBIBYTE, 1, LIMIT_UNLIMITED, "queued for one that does not read",
     true},
    {LIMIT(all_output_bytes), 256 * MEBIBYTE, 1, LIMIT_UNLIMITED, "queued for all of those", true},
    {0},
};

ServerLimits server_limits_default(bool trusting) {
    ServerLimits limits;
    limit_table_set_defaults(server_limit_table, &limits, trusting);
    return limits;
}
