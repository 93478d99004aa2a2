// The whole server, with guests who come, play, ask for anything and go, while time passes and
// the server is killed and started again from its store.
#include <glib/gstdio.h>

#include "common/store/store.h"
#include "server/store/schema.h"
#include "tests/fuzz/guest.h"
#include "tests/fuzz/world.h"

enum {
    MAX_ACTS = 100,
    MAX_ROUNDS_AT_ONCE = 16,
    PASSES_TO_LOG_IN = 2,
};

typedef struct {
    Party party;
    Guest guests[GUESTS];
    ServerOptions options;
    uint8_t room_key[PUBLIC_KEY_BYTES];
    char *store_path;
    Server *server;
} Room;

static void start_server(Room *room) {
    g_autoptr(GError) error = NULL;
    Store *store = store_open(room->store_path, &server_schema, &error);
    room->server = store ? server_new(&room->options, store, &error) : NULL;
    if (!room->server)
        world_fail("the server starts", error ? error->message : G_STRLOC);
}

static void exchange(Room *room) {
    server_pass(room->server, false);
    REQUIRE(!server_status(room->server).paused);
    for (int i = 0; i < GUESTS; i++)
        guest_read(&room->guests[i]);
}

static void ask(Room *room, Guest *guest) {
    if (guest->socket >= 0) {
        guest_ask(guest);
        return;
    }
    guest_connect(guest, room->server);
    for (int i = 0; i < PASSES_TO_LOG_IN; i++)
        exchange(room);
}

static void play(Room *room, Guest *guest G_GNUC_UNUSED) {
    for (int rounds = choose(room->party.choices, MAX_ROUNDS_AT_ONCE); rounds >= 0; rounds--) {
        for (int i = 0; i < GUESTS; i++)
            guest_play(&room->guests[i]);
        exchange(room);
    }
}

static void pass_time(Room *room, Guest *guest G_GNUC_UNUSED) {
    world_pass_time(1 << choose(room->party.choices, 18));
}

static void disrupt(Room *room, Guest *guest) {
    if (choose(room->party.choices, 4) < 3) {
        guest_hang_up(guest);
    } else {
        server_free(room->server); // with no last commit
        start_server(room);
    }
}

static void tighten(ServerLimits *limits) {
    limits->messages_per_second = limits->chats_per_minute = limits->guesses_per_minute = 1;
    limits->matches = 4;
    limits->matches_per_address = 3;
    limits->matches_per_connection = 2;
    limits->output_bytes = limits->all_output_bytes = limits->frame_bytes = 2048;
}

static void remove_store(const char *path) {
    static const char *const endings[] = {"", "-wal", "-shm"};
    for (size_t i = 0; path && i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *file = g_strconcat(path, endings[i], NULL);
        g_unlink(file);
    }
}

static void open_room(Room *room, Choices *choices) {
    int flags = choose(choices, 16);
    *room = (Room){
        .party = {choices, .dice = random_from_number(0)},
        .options = {"fuzzed", flags & 1 ? GUEST_INVITE : NULL, .trusting = flags & 2, .quiet = true,
                    .limits = server_limits_default(flags & 2)},
        .store_path = choose(choices, 8) == 1 ? world_path("store") : NULL,
    };
    proof_public_key(&guest_key, room->room_key);
    room->options.room_key = flags & 4 ? room->room_key : NULL;
    if (flags & 8)
        tighten(&room->options.limits);
    for (int i = 0; i < GUESTS; i++)
        room->guests[i] = (Guest){&room->party, i, .socket = -1};
    remove_store(room->store_path);
    start_server(room);
    for (int i = 0; i < GUESTS - 1; i++)
        guest_connect(&room->guests[i], room->server);
    for (int i = 0; i < PASSES_TO_LOG_IN; i++)
        exchange(room);
}

void fuzz(Choices *choices) {
    static void (*const acts[])(Room *, Guest *) = {ask, ask,  ask,  ask,       ask,
                                                    ask, play, play, pass_time, disrupt};
    Room room;
    open_room(&room, choices);
    for (int i = 0; i < MAX_ACTS && choices->left; i++) {
        Guest *guest = &CHOOSE_FROM(choices, room.guests);
        CHOOSE_FROM(choices, acts)(&room, guest);
        if (!choose_rarely(choices)) // else it shares a pass with the next act
            exchange(&room);
    }
    exchange(&room);
    for (int i = 0; i < GUESTS; i++)
        guest_hang_up(&room.guests[i]);
    server_free(room.server);
    g_free(room.store_path);
}
