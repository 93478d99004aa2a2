// Parlor's own protocol: bots that play rps in pairs, or a flock of sheep and its spectators.
#include "common/base/limits.h"
#include "common/net/frame.h"
#include "parlor.pb-c.h"
#include "tests/bench/speed/load/load.h"

static void queue(Peer *peer, const ProtobufCMessage *body) {
    frame_append(peer->output, &parlor__client_message__descriptor, 0, body);
}

static char *name_of(int index) {
    return g_strdup_printf("load %d", index);
}

// The peer's seat comes first, and those before it take the rest.
static void create_match(Peer *peer, const char *game, int seats, const char *const *pairs) {
    Parlor__Setting settings[MAX_SETTINGS], *setting_list[MAX_SETTINGS];
    Parlor__SeatOrder orders[MAX_SEATS], *order_list[MAX_SEATS];
    Parlor__Create create = PARLOR__CREATE__INIT;
    create.game = (char *)game;
    create.settings = setting_list;
    create.seats = order_list;
    for (size_t i = 0; *pairs; pairs += 2, i = ++create.n_settings) {
        parlor__setting__init(setting_list[i] = &settings[i]);
        settings[i].key = (char *)pairs[0];
        settings[i].value = (char *)pairs[1];
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (int seat = 0; seat < seats; seat++, create.n_seats++) {
        parlor__seat_order__init(order_list[seat] = &orders[seat]);
        orders[seat].mine = seat == 0;
        g_ptr_array_add(names, orders[seat].bot = name_of(peer->index - seat));
    }
    queue(peer, &create.base);
}

static void create_rps(Peer *peer) {
    g_autofree char *rounds = g_strdup_printf("%d", peer->load->plan.rounds);
    create_match(peer, "rps", 2, (const char *[]){"rounds", rounds, "move_ms", "30000", NULL});
}

// The wolves are walled in, so that the whole flock lasts.
static void create_sheep(Peer *peer) {
    g_autoptr(GString) map = g_string_new("WXWX...........................\n"
                                          "XXXX...........................\n");
    for (int row = 0; row < 16; row++)
        g_string_append(map, "S...**...X...***...X...**......\n");
    create_match(peer, "sheep", peer->load->plan.sheep,
                 (const char *[]){"map", map->str, "tick_ms", "200", "ticks", "10000", NULL});
}

static void call_spectators(const Load *load, const char *code) {
    Parlor__Watch watch = PARLOR__WATCH__INIT;
    watch.match = (char *)code;
    for (int i = load->plan.sheep; i < load->peer_count; i++) {
        queue(&load->peers[i], &watch.base);
        peer_flush(&load->peers[i]);
    }
}

static void take_state(Peer *peer, const Parlor__State *state) {
    if (state->step > 0)
        peer_note_reveal(peer);
    if (state->n_legal == 0)
        return;
    Parlor__Move move = PARLOR__MOVE__INIT;
    move.match = state->match;
    move.seat = (uint32_t)state->seat;
    move.turn = state->turn;
    move.move = state->legal[(state->turn * 7 >> state->seat % 2) % state->n_legal];
    queue(peer, &move.base);
}

static void take_message(Peer *peer, const Parlor__ServerMessage *message) {
    Load *load = peer->load;
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_STATE) {
        take_state(peer, message->state);
    } else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_RESULT && peer->index % 2) {
        load->finished++;
        create_rps(peer);
    } else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_TABLE &&
               peer->index == load->plan.sheep - 1) {
        call_spectators(load, message->table->match);
    } else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_WELCOME) {
        peer->is_welcome = true;
    } else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_PING) {
        queue(peer, &((Parlor__Pong)PARLOR__PONG__INIT).base);
    } else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_ERROR) {
        load_fail("the server refused: %s", message->error->text);
    }
}

static size_t take(Peer *peer, const uint8_t *bytes, size_t size) {
    static Scratch *scratch;
    scratch = scratch ? scratch : scratch_new();
    size_t used = 0;
    Frame frame;
    for (; frame_find(bytes + used, size - used, MAX_SERVER_FRAME_BYTES, &frame) == FRAME_READY;
         used += frame.size) {
        scratch_reset(scratch);
        const ProtobufCMessage *message =
            scratch_unpack(scratch, &parlor__server_message__descriptor, frame.message,
                           frame.message_size, SIZE_MAX);
        if (!message)
            load_fail("the server sent a malformed frame");
        take_message(peer, (const Parlor__ServerMessage *)message);
    }
    return used;
}

// Waits for the answer, which is one small frame.
static void ask(Peer *peer, const ProtobufCMessage *body) {
    queue(peer, body);
    peer_flush(peer);
    peer_receive(peer);
    take(peer, (const uint8_t *)peer->input->str, peer->input->len);
    g_string_truncate(peer->input, 0);
}

void parlor_send_login(Peer *peer) {
    Parlor__Hello hello = PARLOR__HELLO__INIT;
    g_autofree char *name = hello.name = name_of(peer->index);
    hello.protocol = PROTOCOL_VERSION;
    queue(peer, &hello.base);
    queue(peer, &((Parlor__Login)PARLOR__LOGIN__INIT).base);
    peer_flush(peer);
}

static void open_peer(Peer *peer) {
    const Plan *plan = &peer->load->plan;
    int creator = plan->sheep ? plan->sheep - 1 : peer->index | 1;
    Parlor__Hello hello = PARLOR__HELLO__INIT;
    g_autofree char *name = hello.name = name_of(peer->index);
    g_autofree char *master = hello.orders_from = name_of(creator);
    hello.protocol = PROTOCOL_VERSION;
    hello.bot = peer->index <= creator;
    // Always the same, as a store that is used again still has seats under this name.
    static uint8_t token[32];
    Parlor__Login login = PARLOR__LOGIN__INIT;
    login.token = (ProtobufCBinaryData){sizeof token, token};
    peer_connect(peer);
    ask(peer, &hello.base);
    ask(peer, &login.base);
    if (peer->index != creator)
        return;
    int earlier = peer->index / 2 * plan->per_connection;
    for (int i = 0; !plan->sheep && i < MIN(plan->per_connection, plan->matches - earlier); i++)
        create_rps(peer);
    if (plan->sheep)
        create_sheep(peer);
}

const Dialect parlor_dialect = {"parlor", open_peer, take};
