#include "client/screen/table/controls.h"

#include "client/core/limits.h"
#include "client/core/own_seats.h"
#include "client/core/wording.h"
#include "client/screen/app/bot_choice.h"
#include "client/screen/table/held_key.h"
#include "client/screen/table/hint_bot.h"
#include "common/base/clock.h"
#include "common/rules/settings.h"

struct Controls {
    App *app;
    const MatchModel *match;
    Scene *scene;
    OwnSeats *seats;
    char *bot; // NULL until one is needed
    HintBot *hint_bots[MAX_SEATS];
    SeatSet automatic, hinted;
    bool wants_hint;
    uint32_t turn; // of the scene's seat
    int64_t sent_ms;
    HeldKey *held_key;
    struct event *timer;
};

static void send_move(Controls *controls, int seat, const char *text) {
    if (!app_is_connected(controls->app))
        return;
    own_seats_move(controls->seats, seat, text);
    controls->sent_ms = clock_now_ms();
    if (seat == controls->scene->seat)
        g_strlcpy(controls->scene->sent, text, sizeof controls->scene->sent);
}

static const char *advice(const Controls *controls, int seat) {
    return seat != SPECTATOR && controls->hint_bots[seat] ? hint_bot_move(controls->hint_bots[seat])
                                                          : NULL;
}

// Turns the scene to the seat that the user must move.
static void focus(Controls *controls) {
    Scene *scene = controls->scene;
    const MatchModel *match = controls->match;
    SeatSet due = own_seats_due(controls->seats) & ~controls->automatic;
    bool paced = match_model_is_paced(match);
    int seat = due && !paced ? first_seat_of(due) : scene->seat;
    const Parlor__State *state = match_model_state(match, seat);
    if (state && (seat != scene->seat || state->turn != controls->turn || match->result)) {
        *scene->hint = *scene->sent = *scene->selection = '\0';
        controls->turn = state->turn;
        controls->wants_hint &= paced; // nobody could ask five times a second
    }
    scene->seat = seat;
    SeatSession *session = seat == SPECTATOR ? NULL : own_seats_session(controls->seats, seat);
    g_strlcpy(scene->heading, session ? seat_session_heading(session) : "", sizeof scene->heading);
    scene->may_move = seat != SPECTATOR && due & SEAT_BIT(seat);
    if (!scene->may_move)
        *scene->selection = '\0';
    if (controls->wants_hint && !*scene->hint && advice(controls, seat)) {
        g_strlcpy(scene->hint, advice(controls, seat), sizeof scene->hint);
        scene_select(scene, paced ? "" : scene->hint);
    }
}

// The autopilot is slowed to a pace that can be followed.
static int64_t time_to_move(const Controls *controls, int seat) {
    const MatchModel *match = controls->match;
    if (match_model_is_paced(match))
        return match_model_countdown_ms(match);
    bool has_clock = match_model_clock_ms(match, seat) >= 0;
    return has_clock ? 0 : match->latest_ms + AUTOPILOT_PACE_MS - clock_now_ms();
}

static void proceed(Controls *controls) {
    SeatSet due = own_seats_due(controls->seats) & controls->automatic;
    int64_t soonest = G_MAXINT64;
    FOR_EACH_SEAT (seat, due) {
        const char *move = advice(controls, seat);
        int64_t delay_ms = time_to_move(controls, seat);
        if (move && delay_ms <= 0)
            send_move(controls, seat, move);
        else if (move)
            soonest = MIN(soonest, delay_ms);
    }
    if (soonest < G_MAXINT64)
        clock_arm(controls->timer, soonest);
    focus(controls);
}

static void on_timer(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                     void *controls) {
    proceed(controls);
}

// A held key's repeats come too late for a turn, and in a hot seat another's key ends them. So only
// a lone player who stands can tap.
static void steer(Controls *controls, int seat, const char *move) {
    const Game *game = controls->match->game;
    SeatSession *session = own_seats_session(controls->seats, seat);
    bool is_repeat = held_key_is_repeat(controls->held_key, move);
    const char *heading = seat_session_heading(session);
    bool stops = g_str_equal(move, game->move_text(game->pacing->missed_move));
    bool is_tap = !*heading && !is_repeat && !match_model_is_hot_seat(controls->match);
    if (stops ? *heading : !g_str_equal(move, heading))
        seat_session_steer(session, move, stops || is_tap);
}

static void play(void *context, int seat, const char *move) {
    Controls *controls = context;
    SeatSet by_hand = controls->match->mine & ~controls->automatic & SEAT_BIT(seat);
    if (!match_model_is_paced(controls->match)) {
        if (own_seats_due(controls->seats) & by_hand)
            send_move(controls, seat, move);
    } else if (by_hand && app_is_connected(controls->app)) {
        steer(controls, seat, move);
    }
    proceed(controls);
}

static void press(void *controls, const char *move) {
    held_key_filter(((Controls *)controls)->held_key, move);
}

static void on_tap(void *scene, const char *move) {
    scene_play(scene, move);
}

static void tell_table(Controls *controls) {
    FOR_EACH_SEAT (seat, controls->match->mine) {
        Parlor__Autopilot autopilot = PARLOR__AUTOPILOT__INIT;
        autopilot.match = controls->match->table->match;
        autopilot.seat = (uint32_t)seat;
        autopilot.on = (controls->automatic & SEAT_BIT(seat)) != 0;
        autopilot.hint = (controls->hinted & SEAT_BIT(seat)) != 0;
        // A seat that is on may have been told so a moment ago, with no Table back yet.
        if (autopilot.on || autopilot.hint || controls->hint_bots[seat] ||
            controls->match->table->seats[seat]->autopilot)
            app_send(controls->app, &autopilot.base);
    }
}

static void dismiss_hint_bots(Controls *controls) {
    for (int seat = 0; seat < MAX_SEATS; seat++)
        g_clear_pointer(&controls->hint_bots[seat], hint_bot_free);
    *controls->scene->hint = '\0';
    controls->wants_hint = false;
}

static void take_over(Controls *controls) {
    controls->automatic = 0;
    tell_table(controls);
    dismiss_hint_bots(controls);
    proceed(controls);
}

static void on_advice(void *context, const char *failure) {
    Controls *controls = context;
    if (!failure) {
        proceed(controls);
        return;
    }
    app_notice(controls->app, "The bot '%s' cannot help: %s", controls->bot, failure);
    take_over(controls);
}

static bool call_hint_bot(Controls *controls, int seat) {
    App *app = controls->app;
    if (seat == SPECTATOR || !own_seats_session(controls->seats, seat))
        return false;
    if (controls->hint_bots[seat] || !app_is_connected(app))
        return controls->hint_bots[seat];
    if (!controls->bot)
        controls->bot = client_options.hint_bot ? g_strdup(client_options.hint_bot)
                                                : bots_strongest(controls->match->game);
    g_autoptr(GError) error = NULL;
    controls->hint_bots[seat] =
        hint_bot_new(app->loop, own_seats_session(controls->seats, seat), controls->match, seat,
                     controls->bot, on_advice, controls, &error);
    if (error)
        app_notice(app, "%s", error->message);
    return !error;
}

Controls *controls_new(App *app, const MatchModel *match, Scene *scene) {
    Controls *controls = g_new(Controls, 1);
    *controls = (Controls){.app = app, .match = match, .scene = scene};
    controls->seats = own_seats_new(app->link, match);
    controls->timer = evtimer_new(app->loop, on_timer, controls);
    controls->held_key = held_key_new(app->loop, on_tap, scene);
    scene->play = play;
    scene->press = press;
    scene->context = controls;
    tell_table(controls); // an earlier run may have left the autopilot on
    return controls;
}

void controls_free(Controls *controls) {
    if (!controls)
        return;
    dismiss_hint_bots(controls);
    own_seats_free(controls->seats);
    event_free(controls->timer);
    held_key_free(controls->held_key);
    g_free(controls->bot);
    g_free(controls);
}

static void take_refusal(Controls *controls, int seat, const Parlor__Error *refusal) {
    app_notice(controls->app, "%s", refusal->text);
    *controls->scene->sent = '\0';
    if (controls->automatic & SEAT_BIT(seat)) {
        app_notice(controls->app, "The autopilot is off, as its move was refused. %s",
                   refusal->text);
        take_over(controls);
    }
}

bool controls_take(Controls *controls, const ServerMessage *message) {
    int seat = SPECTATOR;
    SeatReply reply = own_seats_take(controls->seats, message, &seat);
    if (reply == SEAT_MOVE_REFUSED) // a late move needs no word: the screen shows the tick
        take_refusal(controls, seat, message->error);
    if (controls->match->result)
        dismiss_hint_bots(controls);
    proceed(controls);
    return reply != SEAT_NO_REPLY;
}

void controls_reconnected(Controls *controls, bool same_link) {
    own_seats_reconnected(controls->seats, controls->app->link);
    controls->sent_ms = clock_now_ms(); // a move that was lost goes again
    if (!same_link)
        take_over(controls);
    tell_table(controls);
}

void controls_ask_for_hint(Controls *controls) {
    bool switches_off = controls->wants_hint && match_model_is_paced(controls->match);
    *controls->scene->hint = '\0';
    controls->wants_hint = !switches_off && call_hint_bot(controls, controls->scene->seat);
    if (controls->wants_hint && !(controls->hinted & SEAT_BIT(controls->scene->seat))) {
        controls->hinted |= SEAT_BIT(controls->scene->seat);
        tell_table(controls);
    }
    proceed(controls);
}

void controls_switch_autopilot(Controls *controls) {
    int seat = controls->scene->seat;
    controls->automatic =
        !controls->automatic && call_hint_bot(controls, seat) ? SEAT_BIT(seat) : 0;
    tell_table(controls);
    proceed(controls);
}

void controls_use_bot(Controls *controls, const char *bot) {
    take_over(controls);
    g_free(controls->bot);
    controls->bot = g_strdup(bot);
    app_notice(controls->app, "Hints and the autopilot now come from %s.", bot);
}

// The heartbeat takes half a minute to give a server up, and a player should not wonder that long.
static bool is_server_slow(const Controls *controls) {
    const MatchModel *match = controls->match;
    bool awaits_tick = match_model_is_paced(match) && match->latest;
    if (!awaits_tick && !own_seats_await_server(controls->seats))
        return false;
    int64_t due_ms = awaits_tick ? match->latest_ms + match->latest->clock_ms : controls->sent_ms;
    int64_t left_ms = due_ms + SLOW_SERVER_MS - clock_now_ms();
    if (left_ms > 0)
        canvas_draw_again_in((int)MIN(left_ms, G_MAXINT));
    return left_ms <= 0;
}

void controls_draw(const Controls *controls, Area row) {
    const MatchModel *match = controls->match;
    const Scene *scene = controls->scene;
    bool paced = match_model_is_paced(match);
    int clock_ms = scene->may_move && !paced ? match_model_clock_ms(match, scene->seat) : -1;
    if (clock_ms > 0) {
        row.width = draw_right(row, 0, clock_ms < 5000 ? BAD : BOLD, " %d s left", clock_ms / 1000);
        canvas_draw_again_in(clock_ms % 1000 + 1);
    }
    bool waits = !paced && !scene->may_move && !own_seats_await_server(controls->seats);
    SeatSet awaited = !waits ? 0 : match_model_people(match) & match->waiting & ~match->mine;
    g_autofree char *names = wording_seats(match, awaited);
    if (is_server_slow(controls))
        draw(row, 0, 0, BAD, "The server is not answering.");
    else if (controls->automatic)
        draw(row, 0, 0, HINTED, "Autopilot: %s plays for you.", controls->bot);
    else if (controls->wants_hint)
        draw(row, 0, 0, HINTED, "Hint: %s, says %s", *scene->hint ? scene->hint : "...",
             controls->bot);
    else if (awaited)
        draw(row, 0, 0, DIM, "Waiting for %s.", names);
}
