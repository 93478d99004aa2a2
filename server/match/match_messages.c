#include "server/match/match_messages.h"

#include "common/net/turn_frames.h"
#include "server/lobby/lobby.h"
#include "server/match/match_clock.h"

#define FOR_EACH_MEMBER(member, match)                                                             \
    for (const Member *member = (const Member *)(match)->members->data; /* NOLINT */               \
         (member) < (const Member *)(match)->members->data + (match)->members->len; (member)++)

static Parlor__Seat *describe_seat(const Match *match, int index, const Connection *reader) {
    const Seat *seat = &match->seats[index];
    Parlor__Seat *told = SCRATCH_ARRAY(match->server->scratch, Parlor__Seat, 1);
    parlor__seat__init(told);
    told->name = seat->name;
    told->bot = seat->bot;
    told->mine = reader && seat->holder == reader;
    told->away = seat->name && !seat->holder;
    told->autopilot = seat->autopilot;
    told->registered = seat->registered;
    told->detail = reader ? seat->detail : NULL;
    if (match->play)
        told->fault = (char *)fault_name(play_fault(match->play, index));
    if (told->mine)
        told->seed = seed_for_seat(&match->seed, index);
    return told;
}

Parlor__Table *news_describe_table(const Match *match, const Connection *reader) {
    Scratch *scratch = match->server->scratch;
    Parlor__Table *table = SCRATCH_ARRAY(scratch, Parlor__Table, 1);
    parlor__table__init(table);
    table->match = (char *)match->code;
    table->game = (char *)match_game(match)->name;
    table->phase = match->phase;
    table->n_seats = (size_t)match->seat_count;
    table->seats = SCRATCH_ARRAY(scratch, Parlor__Seat *, table->n_seats);
    for (int seat = 0; seat < match->seat_count; seat++)
        table->seats[seat] = describe_seat(match, seat, reader);
    table->settings =
        settings_to_wire(match->settings, reader ? SETTINGS_ALL : SETTINGS_WITHOUT_FILES, scratch,
                         &table->n_settings);
    Seed *hash = SCRATCH_ARRAY(scratch, Seed, 1);
    *hash = seed_hash(&match->seed);
    table->seed_hash = (ProtobufCBinaryData){SEED_BYTES, hash->bytes};
    table->unlisted = match->unlisted;
    table->seed_chosen = match->seed_chosen;
    table->rated = match->rated;
    table->bots_only = match->bots_only;
    table->rematch = (char *)match->rematch;
    return table;
}

void news_table(const Match *match, const Connection *asker) {
    const Parlor__Table *for_spectators = NULL;
    FOR_EACH_MEMBER(member, match) {
        Connection *reader = member->connection;
        bool is_seated = match_seats_held_by(match, reader);
        if (!is_seated && !for_spectators)
            for_spectators = news_describe_table(match, reader);
        const Parlor__Table *table =
            is_seated ? news_describe_table(match, reader) : for_spectators;
        if (reader == asker)
            connection_answer(reader, &table->base);
        else
            connection_send(reader, &table->base);
    }
    lobby_note_change(match);
}

// `view` starts empty. It is encoded when first needed, and then used for all who share it.
static void append_state(GString *out, const Match *match, int seat, ProtobufCBinaryData *view) {
    Scratch *scratch = match->server->scratch;
    if (!view->data || !match_game(match)->same_view_for_all)
        *view = turn_frames_encode_view(play_view(match->play, seat, scratch), scratch);
    Parlor__State state = play_state_head(match->play, seat, scratch);
    state.match = (char *)match->code;
    state.clock_ms = clocks_left_ms(match, seat);
    turn_frames_append_state(out, &state, *view);
}

static void send_state(const Match *match, int seat, Connection *reader,
                       ProtobufCBinaryData *view) {
    GString *frame = g_string_truncate(match->server->frame, 0);
    append_state(frame, match, seat, view);
    connection_send_frames(reader, frame);
}

static bool wants_state(const Match *match, int seat) {
    const Connection *holder = match->seats[seat].holder;
    return holder && (!holder->bot || play_waiting(match->play) & SEAT_BIT(seat) ||
                      play_is_over(match->play));
}

static bool is_spectator(const Match *match, const Member *member) {
    return member->watches && !match_seats_held_by(match, member->connection);
}

void news_states(const Match *match) {
    ProtobufCBinaryData view = {0};
    for (int seat = 0; seat < match->seat_count; seat++)
        if (wants_state(match, seat))
            send_state(match, seat, match->seats[seat].holder, &view);
    GString *frame = g_string_truncate(match->server->frame, 0);
    FOR_EACH_MEMBER(member, match) {
        if (!is_spectator(match, member))
            continue;
        if (frame->len == 0)
            append_state(frame, match, SPECTATOR, &view);
        connection_send_frames(member->connection, frame);
    }
}

void news_moved(const Match *match, int seat) {
    Parlor__Moved moved = PARLOR__MOVED__INIT;
    moved.match = (char *)match->code;
    moved.seat = (uint32_t)seat;
    moved.turn = play_turn(match->play, seat);
    FOR_EACH_MEMBER(member, match) {
        if (is_spectator(match, member) ||
            (!member->connection->bot && match_seats_held_by(match, member->connection)))
            connection_send(member->connection, &moved.base);
    }
}

static Parlor__Result describe_result(const Match *match) {
    Parlor__Result result = PARLOR__RESULT__INIT;
    result.match = (char *)match->code;
    result.n_outcomes = (size_t)match->seat_count;
    result.outcomes = match_outcomes(match);
    result.seed = (ProtobufCBinaryData){SEED_BYTES, (uint8_t *)match->seed.bytes};
    return result;
}

void news_result(const Match *match) {
    Parlor__Result result = describe_result(match);
    FOR_EACH_MEMBER(member, match) {
        connection_send(member->connection, &result.base);
    }
}

void news_catch_up(const Match *match, Connection *connection) {
    if (!match->play)
        return;
    ProtobufCBinaryData view = {0};
    SeatSet held = match_seats_held_by(match, connection);
    FOR_EACH_SEAT (seat, held) {
        if (wants_state(match, seat))
            send_state(match, seat, connection, &view);
    }
    if (!held)
        send_state(match, SPECTATOR, connection, &view);
    if (match->phase == PARLOR__PHASE__OVER) {
        Parlor__Result result = describe_result(match);
        connection_send(connection, &result.base);
    }
}
