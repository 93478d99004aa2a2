#include "tests/fuzz/impostor.h"

#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/net/frame.h"
#include "common/net/proof.h"
#include "tests/fuzz/distort.h"
#include "tests/fuzz/heard.h"
#include "tests/fuzz/world.h"

enum {
    MAX_ACTS = 100,
    ACT_MS = 40, // so that a screen draws between acts
    MAX_PAGE_STATES = 4
};

struct Impostor {
    Choices *choices;
    Scratch *scratch;
    Sample sample;
    SeatSet mine;
    bool seated;
    int socket, keyboard;
    GString *unread;
    uint32_t request;
    int acts;
};

static Impostor *listening;

static void hang_up(Impostor *impostor) {
    if (impostor->socket >= 0)
        close(impostor->socket);
    impostor->socket = -1;
    impostor->seated = false;
    g_string_truncate(impostor->unread, 0);
}

// The linker puts it in the place of the C library's.
int __wrap_connect(int socket, const struct sockaddr *address G_GNUC_UNUSED,
                   socklen_t size G_GNUC_UNUSED) {
    int ends[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0);
    dup2(ends[0], socket);
    close(ends[0]);
    hang_up(listening);
    listening->socket = ends[1];
    return 0;
}

static void tell(Impostor *impostor, const ProtobufCMessage *body) {
    distort_and_send(impostor->socket, &parlor__server_message__descriptor, impostor->request, body,
                     impostor->choices);
    impostor->request = 0;
}

// The match.

static Parlor__Table make_table(Impostor *impostor) {
    static char *const names[] = {"ada", "bob", "cy"};
    const Play *play = impostor->sample.play;
    Parlor__Table table = PARLOR__TABLE__INIT;
    table.match = IMPOSTOR_CODE;
    table.game = (char *)play_game(play)->name;
    table.phase = play_is_over(play) ? PARLOR__PHASE__OVER : PARLOR__PHASE__PLAYING;
    table.settings = settings_to_wire(impostor->sample.settings, SETTINGS_ALL, impostor->scratch,
                                      &table.n_settings);
    table.n_seats = (size_t)play_seats(play);
    table.seats = SCRATCH_ARRAY(impostor->scratch, Parlor__Seat *, table.n_seats);
    for (int i = 0; i < play_seats(play); i++) {
        Parlor__Seat *seat = table.seats[i] = SCRATCH_ARRAY(impostor->scratch, Parlor__Seat, 1);
        parlor__seat__init(seat);
        seat->name = names[(size_t)i % G_N_ELEMENTS(names)];
        seat->mine = (impostor->mine & SEAT_BIT(i)) != 0;
        seat->fault = (char *)fault_name(play_fault(play, i));
    }
    return table;
}

static void tell_table(Impostor *impostor) {
    Parlor__Table table = make_table(impostor);
    tell(impostor, &table.base);
}

static void tell_state(Impostor *impostor, int seat) {
    Parlor__State *state = play_state(impostor->sample.play, seat, impostor->scratch);
    state->match = IMPOSTOR_CODE;
    tell(impostor, &state->base);
    if (state->n_legal > 0 && impostor->keyboard >= 0)
        dprintf(impostor->keyboard, "%s\n", state->legal[0]);
}

static void tell_states(Impostor *impostor) {
    FOR_EACH_SEAT (seat, impostor->mine)
        tell_state(impostor, seat);
    if (!impostor->mine)
        tell_state(impostor, SPECTATOR);
}

static void play_turn_and_tell(Impostor *impostor) {
    sample_play(&impostor->sample, 1);
    tell_states(impostor);
}

static void play_unseen(Impostor *impostor) {
    sample_play(&impostor->sample, choose(impostor->choices, 32));
}

static Record finished_record(Impostor *impostor) {
    sample_finish(&impostor->sample, impostor->choices);
    return sample_record(&impostor->sample, impostor->scratch);
}

static void tell_result(Impostor *impostor) {
    Record record = finished_record(impostor);
    tell_states(impostor);
    Parlor__Result result = PARLOR__RESULT__INIT;
    result.match = IMPOSTOR_CODE;
    result.outcomes = record.outcomes;
    result.n_outcomes = record.n_outcomes;
    result.seed = record.seed;
    tell(impostor, &result.base);
}

// Any message of the protocol, empty but for the match's code.
static void tell_anything(Impostor *impostor) {
    const ProtobufCMessageDescriptor *envelope = &parlor__server_message__descriptor;
    const ProtobufCMessageDescriptor *type =
        envelope->fields[1 + choose(impostor->choices, envelope->n_fields - 1)].descriptor;
    ProtobufCMessage *body = scratch_take(impostor->scratch, type->sizeof_message);
    protobuf_c_message_init(type, body);
    const ProtobufCFieldDescriptor *code =
        protobuf_c_message_descriptor_get_field_by_name(type, "match");
    if (code)
        G_STRUCT_MEMBER(const char *, body, code->offset) = IMPOSTOR_CODE;
    impostor->request = (uint32_t)choose(impostor->choices, 4);
    tell(impostor, body);
}

static void type_anything(Impostor *impostor) {
    static const char *const lines[] = {"help", "say hello", "resign", "nonsense"};
    if (impostor->keyboard >= 0)
        dprintf(impostor->keyboard, "%s\n", CHOOSE_FROM(impostor->choices, lines));
}

// Answers.

static void greet(Impostor *impostor) {
    uint8_t zeros[NONCE_BYTES] = {0};
    Parlor__Greeting greeting = PARLOR__GREETING__INIT;
    greeting.protocol = PROTOCOL_VERSION;
    greeting.server_id = (ProtobufCBinaryData){SERVER_ID_BYTES, zeros};
    greeting.nonce = (ProtobufCBinaryData){NONCE_BYTES, zeros};
    tell(impostor, &greeting.base);
}

static void welcome(Impostor *impostor) {
    Parlor__Welcome message = PARLOR__WELCOME__INIT;
    message.name = "ada";
    tell(impostor, &message.base);
}

static void give_place(Impostor *impostor) {
    impostor->seated = true;
    tell_table(impostor);
    tell_states(impostor);
}

static void tell_lobby(Impostor *impostor) {
    Parlor__Table table = make_table(impostor);
    Parlor__Lobby lobby = PARLOR__LOBBY__INIT;
    lobby.tables = (Parlor__Table *[]){&table};
    lobby.n_tables = 1;
    tell(impostor, &lobby.base);
}

static void tell_views(Impostor *impostor) {
    Parlor__State *states[MAX_PAGE_STATES];
    Parlor__Views views = PARLOR__VIEWS__INIT;
    views.match = IMPOSTOR_CODE;
    views.states = states;
    views.n_states = (size_t)choose(impostor->choices, MAX_PAGE_STATES + 1);
    for (size_t i = 0; i < views.n_states; i++) {
        states[i] = play_state(impostor->sample.play, 0, impostor->scratch);
        states[i]->turn -= (uint32_t)(views.n_states - i);
    }
    tell(impostor, &views.base);
}

static void tell_record(Impostor *impostor) {
    Record record = finished_record(impostor);
    g_autoptr(GBytes) bytes = record_pack(&record);
    Parlor__RecordPart part = PARLOR__RECORD_PART__INIT;
    part.match = IMPOSTOR_CODE;
    part.data.data = (uint8_t *)g_bytes_get_data(bytes, &part.data.len);
    tell(impostor, &part.base);
}

static void tell_history(Impostor *impostor) {
    Record record = finished_record(impostor);
    Parlor__PastMatch match = PARLOR__PAST_MATCH__INIT;
    match.game = record.game;
    match.outcomes = record.outcomes;
    match.n_outcomes = record.n_outcomes;
    Parlor__History history = PARLOR__HISTORY__INIT;
    history.matches = (Parlor__PastMatch *[]){&match};
    history.n_matches = 1;
    tell(impostor, &history.base);
}

static void tell_ratings(Impostor *impostor) {
    Parlor__Rating rating = PARLOR__RATING__INIT;
    Parlor__Ratings ratings = PARLOR__RATINGS__INIT;
    ratings.ratings = (Parlor__Rating *[]){&rating};
    ratings.n_ratings = 1;
    tell(impostor, &ratings.base);
}

#define REQUEST(name) [PARLOR__CLIENT_MESSAGE__BODY_##name]

static void answer(void *context, const ProtobufCMessage *envelope) {
    static void (*const answers[])(Impostor *) = {
        REQUEST(HELLO) = greet,
        REQUEST(LOGIN) = welcome,
        REQUEST(CREATE) = give_place,
        REQUEST(JOIN) = give_place,
        REQUEST(QUEUE) = give_place,
        REQUEST(WATCH) = give_place,
        REQUEST(GET_LOBBY) = tell_lobby,
        REQUEST(GET_VIEWS) = tell_views,
        REQUEST(GET_RECORD) = tell_record,
        REQUEST(GET_HISTORY) = tell_history,
        REQUEST(GET_RATINGS) = tell_ratings,
    };
    Impostor *impostor = context;
    const Parlor__ClientMessage *message = (const Parlor__ClientMessage *)envelope;
    if (message->body_case >= G_N_ELEMENTS(answers) || !answers[message->body_case])
        return;
    impostor->request = message->request;
    answers[message->body_case](impostor);
}

static void turn_away(Impostor *impostor) {
    Parlor__Error error = PARLOR__ERROR__INIT;
    error.closing = true;
    distort_and_send(impostor->socket, &parlor__server_message__descriptor, 0, &error.base,
                     &(Choices){0});
    hang_up(impostor);
}

static bool act(void *context) {
    static void (*const acts[])(Impostor *) = {
        play_turn_and_tell, play_turn_and_tell, play_turn_and_tell, play_unseen, tell_table,
        tell_states,        tell_anything,      type_anything,      tell_result, hang_up,
    };
    Impostor *impostor = context;
    if (impostor->socket < 0)
        return false;
    scratch_reset(impostor->scratch);
    world_pass_time(ACT_MS);
    if (++impostor->acts > MAX_ACTS || !impostor->choices->left)
        turn_away(impostor);
    else if (choose_rarely(impostor->choices))
        return false;
    else if (!heard_read(impostor->socket, impostor->unread, &parlor__client_message__descriptor,
                         answer, impostor))
        hang_up(impostor);
    else if (impostor->seated || choose_rarely(impostor->choices))
        CHOOSE_FROM(impostor->choices, acts)(impostor);
    return true;
}

Impostor *impostor_new(Choices *choices) {
    Impostor *impostor = listening = g_new(Impostor, 1);
    *impostor = (Impostor){choices,      scratch_new(),  sample_start(choices),
                           .socket = -1, .keyboard = -1, .unread = g_string_new("")};
    SeatSet all = SEAT_BIT(play_seats(impostor->sample.play)) - 1;
    impostor->mine = ((SeatSet)choose(choices, 8) ^ 1) & all;
    world_when_idle(act, impostor);
    return impostor;
}

void impostor_free(Impostor *impostor) {
    hang_up(impostor);
    g_string_free(impostor->unread, true);
    sample_clear(&impostor->sample);
    scratch_free(impostor->scratch);
    g_free(impostor);
}

const Settings *impostor_settings(const Impostor *impostor) {
    return impostor->sample.settings;
}

void impostor_type_into(Impostor *impostor, int keyboard) {
    impostor->keyboard = keyboard;
}
