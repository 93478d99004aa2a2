// The seat session, on a link that only writes down what is sent.
#include "common/session/seat_session.h"
#include "tests/unit/unit.h"

struct Link {
    struct event_base *loop;
    GString *sent;
    uint32_t last_request;
};

static Link wire;
static GString *followed; // the turns that were handed over
static SeatSession *session;

void link_send(Link *link, const ProtobufCMessage *body) {
    const Parlor__Move *move = (const void *)body;
    if (body->descriptor == &parlor__move__descriptor)
        g_string_append_printf(link->sent, "%u:%s;", move->turn, move->move);
    else if (body->descriptor == &parlor__forfeit__descriptor)
        g_string_append_printf(link->sent, "%s;", ((const Parlor__Forfeit *)body)->fault);
    else
        g_string_append_printf(link->sent, "from %u;", ((const Parlor__GetViews *)body)->from);
}

uint32_t link_request(Link *link, const ProtobufCMessage *body) {
    link_send(link, body);
    return ++link->last_request;
}

struct event_base *link_loop(const Link *link) {
    return link->loop;
}

#define assert_sent(expected)                                                                      \
    do {                                                                                           \
        assert_string_equal(wire.sent->str, expected);                                             \
        g_string_truncate(wire.sent, 0);                                                           \
    } while (0)

static SeatSession *sit(bool bot) {
    Parlor__Seat seat = PARLOR__SEAT__INIT;
    Parlor__Table table = PARLOR__TABLE__INIT;
    seat.bot = bot;
    table.match = "MATCH";
    table.seats = (Parlor__Seat *[]){&seat};
    table.n_seats = 1;
    return seat_session_new(&wire, &table, 0);
}

static int set_up(void **state G_GNUC_UNUSED) {
    wire = (Link){event_base_new(), g_string_new(""), 0};
    followed = g_string_new("");
    session = sit(false);
    return 0;
}

static int tear_down(void **state G_GNUC_UNUSED) {
    seat_session_free(session);
    event_base_free(wire.loop);
    g_string_free(wire.sent, TRUE);
    g_string_free(followed, TRUE);
    return 0;
}

// The seat moves on every other step.
static Parlor__State state_of(uint32_t turn, bool due) {
    static char *legal[] = {"a", "b"};
    Parlor__State state = PARLOR__STATE__INIT;
    state.match = "MATCH";
    state.turn = turn;
    state.step = 2 * turn - (due ? 2 : 1);
    state.legal = legal;
    state.n_legal = due ? G_N_ELEMENTS(legal) : 0;
    return state;
}

static void tell(Parlor__State state) {
    Parlor__ServerMessage message = PARLOR__SERVER_MESSAGE__INIT;
    message.body_case = PARLOR__SERVER_MESSAGE__BODY_STATE;
    message.state = &state;
    assert_int_equal(seat_session_take(session, &message), SEAT_NO_REPLY);
}

static void ask(uint32_t turn) {
    tell(state_of(turn, true));
}

static SeatReply refuse(uint32_t request, Parlor__Error__Code code) {
    Parlor__Error error = PARLOR__ERROR__INIT;
    Parlor__ServerMessage message = PARLOR__SERVER_MESSAGE__INIT;
    error.code = code;
    error.match = "MATCH";
    message.request = request;
    message.body_case = PARLOR__SERVER_MESSAGE__BODY_ERROR;
    message.error = &error;
    return seat_session_take(session, &message);
}

// Answers the last request with both steps of one turn.
static void send_page(uint32_t turn, bool more) {
    Parlor__State due = state_of(turn, true), idle = state_of(turn, false);
    Parlor__Views page = PARLOR__VIEWS__INIT;
    Parlor__ServerMessage message = PARLOR__SERVER_MESSAGE__INIT;
    page.states = (Parlor__State *[]){&due, &idle};
    page.n_states = 2;
    page.next = idle.step + 1;
    page.more = more;
    message.request = wire.last_request;
    message.body_case = PARLOR__SERVER_MESSAGE__BODY_VIEWS;
    message.views = &page;
    assert_int_equal(seat_session_take(session, &message), SEAT_PAST_TURNS);
}

static void answer_every_turn(void *context G_GNUC_UNUSED, const Parlor__State *state) {
    g_string_append_printf(followed, "%u", state->turn);
    seat_session_move(session, state->turn, "a");
}

TEST(a_move_goes_once_while_others_move_on) {
    seat_session_follow(session, answer_every_turn, NULL, NULL, NULL);
    ask(1);
    Parlor__State later = state_of(1, true);
    later.step = 7;
    tell(later);
    seat_session_move(session, 1, "b");
    assert_sent("1:a;");
    assert_string_equal(followed->str, "1");
    assert_true(seat_session_has_answered(session));
}

TEST(other_seats_and_matches_ask_nothing_of_it) {
    Parlor__State neighbour = state_of(1, true), elsewhere = neighbour;
    neighbour.seat = 1;
    elsewhere.match = "OTHER";
    tell(neighbour);
    tell(elsewhere);
    assert_int_equal(seat_session_open_turn(session), 0);
}

TEST(a_move_in_flight_goes_again_only_if_it_was_lost) {
    ask(1);
    seat_session_move(session, 1, "a");
    seat_session_reconnected(session, &wire);
    assert_sent("1:a;");
    ask(1);
    assert_sent("1:a;");
    assert_int_equal(seat_session_open_turn(session), 0);

    seat_session_reconnected(session, &wire);
    tell(state_of(1, false));
    ask(2);
    assert_sent("");
    assert_int_equal(seat_session_open_turn(session), 2);
}

TEST(a_move_chosen_while_coming_back_waits_for_the_state) {
    ask(1);
    seat_session_reconnected(session, &wire);
    seat_session_move(session, 1, "a");
    assert_sent("");
    ask(1);
    assert_sent("1:a;");
}

TEST(a_turn_that_the_server_forgot_can_be_played_again) {
    ask(5);
    seat_session_move(session, 5, "a");
    seat_session_reconnected(session, &wire);
    ask(4);
    seat_session_move(session, seat_session_open_turn(session), "b");
    assert_sent("5:a;4:b;");
}

TEST(a_refused_move_opens_the_turn_and_never_goes_again) {
    ask(1);
    seat_session_move(session, 1, "x");
    assert_int_equal(refuse(99, PARLOR__ERROR__CODE__ILLEGAL_MOVE), SEAT_NO_REPLY);
    assert_int_equal(seat_session_open_turn(session), 0);
    assert_int_equal(refuse(1, PARLOR__ERROR__CODE__ILLEGAL_MOVE), SEAT_MOVE_REFUSED);
    seat_session_reconnected(session, &wire);
    ask(1);
    seat_session_move(session, seat_session_open_turn(session), "a");
    assert_sent("1:x;1:a;");
}

TEST(a_late_move_leaves_the_next_tick_alone) {
    ask(1);
    seat_session_move(session, 1, "a");
    ask(2);
    seat_session_move(session, 2, "b");
    assert_int_equal(refuse(1, PARLOR__ERROR__CODE__WRONG_TURN), SEAT_MOVE_LATE);
    assert_true(seat_session_has_answered(session));
    ask(4);
    seat_session_move(session, 3, "a");
    assert_sent("1:a;2:b;");
    assert_int_equal(seat_session_open_turn(session), 4);
}

TEST(a_bots_move_has_no_number_and_no_second_try) {
    seat_session_free(session);
    session = sit(true);
    ask(1);
    seat_session_move(session, 1, "x");
    assert_sent("1:x;");
    assert_int_equal(wire.last_request, 0);
    assert_int_equal(refuse(0, PARLOR__ERROR__CODE__ILLEGAL_MOVE), SEAT_MOVE_REFUSED);
    assert_int_equal(seat_session_open_turn(session), 0);
}

TEST(a_fault_waits_for_the_seats_turn) {
    ask(1);
    seat_session_move(session, 1, "a");
    seat_session_forfeit(session, FAULT_CRASHED, "why");
    assert_sent("1:a;");
    ask(2);
    seat_session_reconnected(session, &wire);
    ask(2);
    assert_sent("crashed;crashed;");
}

TEST(a_resignation_goes_at_once_and_again_if_lost) {
    seat_session_forfeit(session, FAULT_RESIGNED, NULL);
    tell(state_of(1, false));
    assert_sent("resigned;");
    seat_session_reconnected(session, &wire);
    tell(state_of(1, false));
    assert_sent("resigned;");
}

TEST(a_late_start_gets_every_turn_and_plays_only_the_last) {
    Parlor__State latest = state_of(3, true);
    tell(latest);
    seat_session_follow(session, answer_every_turn, NULL, NULL, &latest);
    send_page(1, true);
    ask(4);
    send_page(2, true);
    send_page(3, true);
    assert_string_equal(followed->str, "1234");
    assert_sent("from 0;from 2;from 4;4:a;");
}

TEST(fetching_goes_on_after_a_rate_limit_and_a_reconnection) {
    seat_session_follow(session, answer_every_turn, NULL, NULL, NULL);
    ask(1);
    ask(3);
    assert_int_equal(refuse(wire.last_request, PARLOR__ERROR__CODE__TOO_FAST), SEAT_PAST_TURNS);
    assert_sent("1:a;from 1;");
    event_base_loop(wire.loop, EVLOOP_ONCE);
    assert_sent("from 1;");
    seat_session_reconnected(session, &wire);
    ask(3);
    send_page(2, false);
    assert_string_equal(followed->str, "123");
    assert_sent("from 1;3:a;");
}

TEST(it_plays_on_if_the_past_is_refused) {
    seat_session_follow(session, answer_every_turn, NULL, NULL, NULL);
    ask(3);
    refuse(wire.last_request, PARLOR__ERROR__CODE__BAD_REQUEST);
    assert_sent("from 0;3:a;");
}

TEST(a_watcher_fetches_no_more_steps_than_its_limit) {
    CatchUpOptions options = {
        .match = "MATCH", .seat = -1, .every_step = true, .max_past_steps = 10};
    CatchUp *catch_up = catch_up_new(&wire, &options);
    Parlor__State latest = state_of(50, false);
    catch_up_take_state(catch_up, &latest);
    assert_sent("from 89;");
    catch_up_free(catch_up);
}

#define WITH_SEAT(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_SEAT(a_move_goes_once_while_others_move_on),
        WITH_SEAT(other_seats_and_matches_ask_nothing_of_it),
        WITH_SEAT(a_move_in_flight_goes_again_only_if_it_was_lost),
        WITH_SEAT(a_move_chosen_while_coming_back_waits_for_the_state),
        WITH_SEAT(a_turn_that_the_server_forgot_can_be_played_again),
        WITH_SEAT(a_refused_move_opens_the_turn_and_never_goes_again),
        WITH_SEAT(a_late_move_leaves_the_next_tick_alone),
        WITH_SEAT(a_bots_move_has_no_number_and_no_second_try),
        WITH_SEAT(a_fault_waits_for_the_seats_turn),
        WITH_SEAT(a_resignation_goes_at_once_and_again_if_lost),
        WITH_SEAT(a_late_start_gets_every_turn_and_plays_only_the_last),
        WITH_SEAT(fetching_goes_on_after_a_rate_limit_and_a_reconnection),
        WITH_SEAT(it_plays_on_if_the_past_is_refused),
        WITH_SEAT(a_watcher_fetches_no_more_steps_than_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
