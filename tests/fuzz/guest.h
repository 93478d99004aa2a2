// A client of the fuzzed server. It remembers enough of what it is told to make requests that
// succeed, and each request may be spoiled on its way.
#pragma once

#include "common/net/proof.h"
#include "common/rules/game.h"
#include "server/app/server.h"
#include "tests/fuzz/choices.h"

enum {
    GUESTS = 4,
    REMEMBERED_CODES = 4,
    REMEMBERED_TURNS = 8
};

// What all the guests share.
typedef struct {
    Choices *choices;
    Random dice;
    char codes[REMEMBERED_CODES][CODE_LENGTH + 1]; // the newest first
} Party;

typedef struct {
    char match[CODE_LENGTH + 1];
    uint32_t seat, turn;
    char move[MAX_MOVE_BYTES + 1];
    bool due;
} DueMove;

// Zeroed but for the party and number, with a socket of -1, it is not connected.
typedef struct {
    Party *party;
    int number;
    int socket;
    GString *unread;
    const char *name;
    uint8_t server_id[SERVER_ID_BYTES], nonce[NONCE_BYTES];
    DueMove moves[REMEMBERED_TURNS];
    unsigned moves_seen;
} Guest;

#define GUEST_INVITE "invite"
// Of the room, and of every account.
extern const ProofKey guest_key;

// Connects and says Hello; it logs in when it reads the Greeting.
void guest_connect(Guest *guest, Server *server);
void guest_hang_up(Guest *guest);
void guest_read(Guest *guest);
// Sends any one request.
void guest_ask(Guest *guest);
// Makes each move that is due, unspoiled.
void guest_play(Guest *guest);
