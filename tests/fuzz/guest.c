#include "tests/fuzz/guest.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/fuzz/distort.h"
#include "tests/fuzz/heard.h"
#include "tests/fuzz/sample.h"
#include "tests/fuzz/world.h"

const ProofKey guest_key = {{1}};
static const char *const names[GUESTS] = {"ada", "bob", "cy", "ADA"};

#define CHOOSE(count) choose(guest->party->choices, count)
#define ANY_NAME ((char *)CHOOSE_FROM(guest->party->choices, names))
#define ANY_CODE (guest->party->codes[CHOOSE(2) ? CHOOSE(REMEMBERED_CODES) : 0])
// A message whose other fields are empty.
#define MESSAGE(Type, TYPE, name) Parlor__##Type name = PARLOR__##TYPE##__INIT

static void ask(Guest *guest, const ProtobufCMessage *body) {
    distort_and_send(guest->socket, &parlor__client_message__descriptor, 1, body,
                     guest->party->choices);
}

static ProtobufCBinaryData sign(const Guest *guest, const char *purpose, uint8_t *signature) {
    Claim claim = {purpose, guest->server_id, guest->name, guest->nonce, NULL};
    proof_sign(&guest_key, &claim, signature);
    return (ProtobufCBinaryData){SIGNATURE_BYTES, signature};
}

void guest_connect(Guest *guest, Server *server) {
    int ends[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0);
    setsockopt(ends[0], SOL_SOCKET, SO_SNDBUF, &(int){4096}, sizeof(int)); // so that output stalls
    server_admit(server, ends[0], CHOOSE(2) ? "here" : "there");
    const char *name = choose_rarely(guest->party->choices) ? ANY_NAME : names[guest->number];
    *guest = (Guest){guest->party, guest->number, ends[1], g_string_new(""), .name = name};

    MESSAGE(Hello, HELLO, hello);
    int flags = CHOOSE(8);
    hello.protocol = PROTOCOL_VERSION;
    hello.name = (char *)guest->name;
    hello.bot = flags & 1;
    hello.any_name = flags & 2;
    hello.orders_from = flags & 4 ? ANY_NAME : "";
    ask(guest, &hello.base);
}

void guest_hang_up(Guest *guest) {
    if (guest->socket < 0)
        return;
    close(guest->socket);
    guest->socket = -1;
    g_string_free(guest->unread, true);
}

static void log_in(Guest *guest, const Parlor__Greeting *greeting) {
    REQUIRE(greeting->server_id.len == SERVER_ID_BYTES && greeting->nonce.len == NONCE_BYTES);
    memcpy(guest->server_id, greeting->server_id.data, SERVER_ID_BYTES);
    memcpy(guest->nonce, greeting->nonce.data, NONCE_BYTES);
    uint8_t token[MIN_TOKEN_BYTES] = {0}, room[SIGNATURE_BYTES], account[SIGNATURE_BYTES];
    MESSAGE(Login, LOGIN, login);
    login.token = (ProtobufCBinaryData){sizeof token, token};
    login.invite = GUEST_INVITE;
    login.resume = CHOOSE(2);
    if (greeting->locked)
        login.room_signature = sign(guest, PROOF_ROOM, room);
    if (greeting->registered)
        login.account_signature = sign(guest, PROOF_LOGIN, account);
    ask(guest, &login.base);
}

static void remember_code(Party *party, const char *code) {
    for (int i = 0; i < REMEMBERED_CODES; i++)
        if (strcmp(party->codes[i], code) == 0)
            return;
    memmove(party->codes[1], party->codes[0], sizeof party->codes - sizeof party->codes[0]);
    g_strlcpy(party->codes[0], code, sizeof party->codes[0]);
}

static void remember_turn(Guest *guest, const Parlor__State *state) {
    REQUIRE(state->seat != SPECTATOR);
    DueMove *move = &guest->moves[++guest->moves_seen % REMEMBERED_TURNS];
    *move = (DueMove){.seat = (uint32_t)state->seat, .turn = state->turn, .due = true};
    g_strlcpy(move->match, state->match, sizeof move->match);
    g_strlcpy(move->move, state->legal[random_below(&guest->party->dice, (int)state->n_legal)],
              sizeof move->move);
}

static void take_message(void *context, const ProtobufCMessage *envelope) {
    Guest *guest = context;
    const Parlor__ServerMessage *message = (const Parlor__ServerMessage *)envelope;
    heard_require_utf8(envelope);
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_GREETING)
        log_in(guest, message->greeting);
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_TABLE)
        remember_code(guest->party, message->table->match);
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_STATE && message->state->n_legal)
        remember_turn(guest, message->state);
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_RECORD_PART) {
        const ProtobufCBinaryData *bytes = &message->record_part->data;
        g_autoptr(Record) record = record_unpack(bytes->data, bytes->len, NULL);
        // Only a whole one has the first field and the last.
        REQUIRE(!record || !*record->game || !record->ended || record_verify(record, NULL));
    }
}

void guest_read(Guest *guest) {
    if (guest->socket >= 0 && !heard_read(guest->socket, guest->unread,
                                          &parlor__server_message__descriptor, take_message, guest))
        guest_hang_up(guest);
}

static void send_move(Guest *guest, DueMove *due, Choices *choices) {
    MESSAGE(Move, MOVE, move);
    move.match = due->match;
    move.seat = due->seat;
    move.turn = due->turn;
    move.move = due->move;
    due->due = false;
    distort_and_send(guest->socket, &parlor__client_message__descriptor, 0, &move.base, choices);
}

void guest_play(Guest *guest) {
    for (int i = 0; i < REMEMBERED_TURNS && guest->socket >= 0; i++)
        if (guest->moves[i].due)
            send_move(guest, &guest->moves[i], &(Choices){0});
}

// The requests.

static void ask_to_move(Guest *guest) {
    unsigned index = guest->moves_seen - (unsigned)CHOOSE(REMEMBERED_TURNS);
    send_move(guest, &guest->moves[index % REMEMBERED_TURNS], guest->party->choices);
}

static void ask_to_create(Guest *guest) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Settings) settings = sample_settings(guest->party->choices);
    MESSAGE(Create, CREATE, create);
    create.game = (char *)settings_game(settings)->name;
    create.settings = settings_to_wire(settings, SETTINGS_GIVEN, scratch, &create.n_settings);
    Parlor__SeatOrder orders[4], *seats[G_N_ELEMENTS(orders)];
    create.seats = seats;
    create.n_seats = (size_t)settings_game(settings)->min_seats;
    if (CHOOSE(2))
        create.n_seats = (size_t)CHOOSE(G_N_ELEMENTS(seats) + 1);
    for (size_t seat = 0; seat < create.n_seats; seat++) {
        int kind = CHOOSE(6);
        *(seats[seat] = &orders[seat]) = (Parlor__SeatOrder)PARLOR__SEAT_ORDER__INIT;
        orders[seat].mine = kind < 3;
        orders[seat].bot = kind == 3 ? ANY_NAME : "";
    }
    int flags = CHOOSE(2) ? CHOOSE(32) : 0;
    create.unlisted = flags & 1;
    create.watch = flags & 2;
    create.holders_keep_time = flags & 4;
    create.seed = flags & 8 ? "seed" : "";
    create.rematch_of = flags & 16 ? ANY_CODE : "";
    ask(guest, &create.base);
}

static void ask_to_queue(Guest *guest) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Settings) settings = sample_settings(guest->party->choices);
    MESSAGE(Queue, QUEUE, queue);
    queue.game = (char *)settings_game(settings)->name;
    queue.settings = settings_to_wire(settings, SETTINGS_GIVEN, scratch, &queue.n_settings);
    queue.against = CHOOSE(2) ? ANY_NAME : "";
    ask(guest, &queue.base);
}

static void ask_to_join(Guest *guest) {
    MESSAGE(Join, JOIN, join);
    join.match = ANY_CODE;
    ask(guest, &join.base);
}

static void ask_to_enrol(Guest *guest) {
    uint8_t key[PUBLIC_KEY_BYTES], signature[SIGNATURE_BYTES];
    proof_public_key(&guest_key, key);
    MESSAGE(Enrol, ENROL, enrol);
    enrol.public_key = (ProtobufCBinaryData){sizeof key, key};
    enrol.signature = sign(guest, PROOF_ENROL, signature);
    ask(guest, &enrol.base);
}

// Any request of the protocol, with a likely value in each field whose name says what it holds.
static void ask_anything(Guest *guest) {
    const ProtobufCMessageDescriptor *envelope = &parlor__client_message__descriptor;
    const ProtobufCMessageDescriptor *type =
        envelope->fields[1 + CHOOSE(envelope->n_fields - 1)].descriptor;
    g_autofree ProtobufCMessage *body = g_malloc(type->sizeof_message);
    protobuf_c_message_init(type, body);
    g_autoptr(Settings) settings = sample_settings(&(Choices){&(uint8_t){(uint8_t)CHOOSE(256)}, 1});
    for (unsigned i = 0; i < type->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &type->fields[i];
        const char **text = G_STRUCT_MEMBER_P(body, field->offset);
        if (field->type == PROTOBUF_C_TYPE_BOOL || strcmp(field->name, "seat") == 0)
            G_STRUCT_MEMBER(int32_t, body, field->offset) = CHOOSE(2);
        else if (strcmp(field->name, "match") == 0)
            *text = ANY_CODE;
        else if (strcmp(field->name, "name") == 0 || strcmp(field->name, "text") == 0)
            *text = ANY_NAME;
        else if (strcmp(field->name, "game") == 0 && CHOOSE(2))
            *text = settings_game(settings)->name;
    }
    ask(guest, body);
}

void guest_ask(Guest *guest) {
    static void (*const requests[])(Guest *) = {
        ask_to_create, ask_to_create, ask_to_join,  ask_to_join,  ask_anything,
        ask_anything,  ask_to_move,   ask_to_queue, ask_to_enrol, ask_anything,
        ask_anything,  ask_anything,  ask_anything,
    };
    CHOOSE_FROM(guest->party->choices, requests)(guest);
}
