// The server's limits: those that `--limit KEY=VALUE` changes, and the fixed ones.
#pragma once

#include "common/base/limits.h"
#include "common/net/limit_table.h"

typedef struct {
    int frame_bytes;
    int name_characters;
    int chat_characters;
    int messages_per_second;
    int chats_per_minute;
    int guesses_per_minute;
    int connections;
    int connections_per_address;
    int matches;
    int matches_per_address;
    int matches_per_connection;
    int hello_ms;
    int heartbeat_ms;
    int grace_ms;
    int round_pause_ms;
    int idle_ms;
    int output_bytes;
    int all_output_bytes;
} ServerLimits;

enum {
    // How much of a rate may be spent at once.
    MESSAGE_BURST_SECONDS = 10,
    CHAT_BURST_SECONDS = 10,
    GUESS_BURST_SECONDS = 300,
    GUESS_SHARE_OF_A_CONNECTION = 20, // it gets a twentieth of its address's guesses

    OUTPUT_BYTES_PER_MESSAGE = 16 * 1024, // a request counts once more for each that it causes
    PASS_BUDGET_MICROSECONDS = 2000,      // for one connection in one pass of the loop
    READ_BYTES = 64 * 1024,
    DECODING_BUDGET_BYTES = 32 * 1024, // beyond a frame's own size
    LINGER_MS = 2000,                  // for a closed connection to read why
    ACCEPTS_PER_PASS = 64,
    ACCEPT_RETRY_MS = 100,
    STORE_RETRY_MS = 250,
    SYNC_MOVES_MS = 200, // the longest that a change waits for its sync to begin
    SYNC_GAP_MS = 10,    // the least from the start of one sync to that of the next

    MIN_TOKEN_BYTES = 16,
    MAX_TOKEN_BYTES = 64,
    LOBBY_PAGE_TABLES = 50,
    LOBBY_CHANGED_MS = 200,
    ROOM_CHANGED_MS = 300,
    ROOM_LISTED_PEOPLE = 500,
    ROOM_LISTED_CALLS = 10, // challenges, and unfinished matches, of one reader
    ROOM_CHAT_LINES = 50,
    MAX_IGNORED = 100,       // by one player
    MAX_GUEST_NOTES = 20000, // players of whom the room remembers something
    RESUME_COUNTDOWN_MS = 3000,
    HISTORY_PAGE_MATCHES = 50,
    RATINGS_PAGE_PLAYERS = 100,
    VIEWS_PAGE_STATES = 2048,
    PAGE_BYTES = 256 * 1024, // of views or of a record
    MAX_VIEW_CURSORS = 256,  // of a connection

    MATCHES_SEARCHED_PER_MESSAGE = 1000, // a search counts as a message for each so many
    RECENT_MATCHES = 512, // finished ones that stay in memory with nobody at the table
    RECENT_MATCH_BYTES = 32 * 1024 * 1024,
    FINISHED_TABLES_PER_CONNECTION = 8,

    MAX_TOURNAMENTS = 1000,               // unfinished
    MATCHES_COUNTED_PER_TOURNAMENT = 100, // against its organiser's address
    TOURNAMENTS_PER_CONNECTION = 8,
    MAX_HEAT_FINALISTS = 64,
    MAX_TOURNAMENT_HEATS = 10000,
    LISTED_TOURNAMENTS = 50,
    RECENT_TOURNAMENT_SECONDS = 3600, // for which the lobby lists one that has finished
    MAX_TOLD_STANDINGS = 64,
    MAX_TOLD_PAIRINGS = 64,
    PODIUM_PLACES = 3,
    TABLES_SEATED_PER_PASS = 8,
    FOLLOWERS_TOLD_PER_MILLISECOND = 2,
    SHORT_ROUND_PAUSE_MS = 2500, // before the first round, and between those of bots alone
    TOURNAMENT_COUNTDOWN_MS = 3000,
    TOURNAMENT_MOVE_MS = 20000, // the clock of a table with a person
    TOURNAMENT_BANK_MS = 40000,

    HTTP_HEADER_BYTES = 8192,
    HTTP_CONNECTIONS = 256,
    HTTP_CONNECTIONS_PER_ADDRESS = 64,
    HTTP_TIMEOUT_SECONDS = 5,
};

extern const LimitEntry server_limit_table[];

// A trusting server has no limits of rate or number.
ServerLimits server_limits_default(bool trusting);
