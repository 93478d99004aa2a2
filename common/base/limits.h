// Limits that both ends of the wire, or more than one program, must agree on.
#pragma once

enum {
    PROTOCOL_VERSION = 1,
    DEFAULT_PORT = 7878,

    MAX_SEATS = 16,
    MAX_LEGAL_MOVES = 64,
    MAX_MOVE_BYTES = 32,
    MAX_SETTINGS = 16,
    MAX_SETTING_BYTES = 96 * 1024, // a map's text is the longest
    MAX_SEED_TEXT_BYTES = 1024,

    MAX_NAME_CHARACTERS = 32,
    MAX_CHAT_CHARACTERS = 300,
    MAX_DETAIL_CHARACTERS = 300, // why a seat is out
    CODE_LENGTH = 6,

    MAX_HELLO_FRAME_BYTES = 1024, // until a client has logged in
    MAX_CLIENT_FRAME_BYTES = 128 * 1024,
    MAX_SERVER_FRAME_BYTES = 1024 * 1024,
    MAX_RECORD_BYTES = 32 * 1024 * 1024,

    CONNECT_TIMEOUT_MS = 10000,
    HEARTBEAT_MS = 10000, // silence before a Ping; twice as much again means the peer is dead
    GRACE_MS = 60000,     // how long a seat waits for its player
};
