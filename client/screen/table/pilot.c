#include "client/screen/table/pilot.h"

#include "client/core/limits.h"
#include "client/core/own_seats.h"
#include "client/core/wording.h"
#include "client/screen/app/bot_choice.h"
#include "client/screen/table/adviser.h"
#include "common/base/clock.h"

struct Pilot {
    App *app;
    const MatchModel *match;
    Scene *scene;
    OwnSeats *seats;
    char *bot; // NULL until one is needed
    Adviser *advisers[MAX_SEATS];
    SeatSet automatic;
    bool wants_hint;
    uint32_t turn; // of the scene's seat
    int64_t sent_ms;
    struct event *timer;
};

static void send_move(Pilot *pilot, int seat, const char *text) {
    if (!app_is_connected(pilot->app))
        return;
    own_seats_move(pilot->seats, seat, text);
    pilot->sent_ms = clock_now_ms();
    if (seat == pilot->scene->seat)
        g_strlcpy(pilot->scene->sent, text, sizeof pilot->scene->sent);
}

static const char *advice(const Pilot *pilot, int seat) {
    return seat != SPECTATOR && pilot->advisers[seat] ? adviser_move(pilot->advisers[seat]) : NULL;
}

// Turns the scene to the seat that the user must move.
static void focus(Pilot *pilot) {
    Scene *scene = pilot->scene;
    const MatchModel *match = pilot->match;
    SeatSet due = own_seats_due(pilot->seats) & ~pilot->automatic;
    bool paced = match_model_is_paced(match);
    int seat = due && !paced ? first_seat_of(due) : scene->seat;
    const Parlor__State *state = match_model_state(match, seat);
    if (state && (seat != scene->seat || state->turn != pilot->turn || match->result)) {
        *scene->hint = *scene->sent = *scene->selection = '\0';
        pilot->turn = state->turn;
        pilot->wants_hint &= paced; // nobody could ask five times a second
    }
    scene->seat = seat;
    scene->may_move = seat != SPECTATOR && due & SEAT_BIT(seat);
    if (!scene->may_move)
        *scene->selection = '\0';
    if (pilot->wants_hint && !*scene->hint && advice(pilot, seat)) {
        g_strlcpy(scene->hint, advice(pilot, seat), sizeof scene->hint);
        scene_select(scene, paced ? "" : scene->hint);
    }
}

// A move cannot be changed, so a held one goes late in its tick: a key may yet come. The
// autopilot is slowed to a pace that can be followed.
static int64_t time_to_move(const Pilot *pilot, int seat) {
    const MatchModel *match = pilot->match;
    bool automatic = pilot->automatic & SEAT_BIT(seat);
    int clock_ms = match_model_clock_ms(match, seat);
    if (match_model_is_paced(match) && automatic)
        return match_model_countdown_ms(match);
    if (match_model_is_paced(match))
        return clock_ms - game_tick_ms(match->settings) / 2;
    return clock_ms >= 0 ? 0 : match->latest_ms + AUTOPILOT_PACE_MS - clock_now_ms();
}

static const char *unprompted_move(const Pilot *pilot, int seat) {
    const ScreenDrawing *drawing = pilot->scene->drawing;
    if (pilot->automatic & SEAT_BIT(seat))
        return advice(pilot, seat);
    return match_model_is_paced(pilot->match) && drawing->held_move
               ? drawing->held_move(pilot->scene, seat)
               : NULL;
}

static void proceed(Pilot *pilot) {
    SeatSet due = own_seats_due(pilot->seats);
    int64_t soonest = G_MAXINT64;
    FOR_EACH_SEAT (seat, due) {
        const char *move = unprompted_move(pilot, seat);
        int64_t delay_ms = time_to_move(pilot, seat);
        if (move && delay_ms <= 0)
            send_move(pilot, seat, move);
        else if (move)
            soonest = MIN(soonest, delay_ms);
    }
    if (soonest < G_MAXINT64)
        clock_arm(pilot->timer, soonest);
    focus(pilot);
}

static void on_timer(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                     void *pilot) {
    proceed(pilot);
}

static void play(void *context, int seat, const char *move) {
    Pilot *pilot = context;
    if (own_seats_due(pilot->seats) & ~pilot->automatic & SEAT_BIT(seat) &&
        !match_model_countdown_ms(pilot->match))
        send_move(pilot, seat, move);
    proceed(pilot);
}

static void tell_table(Pilot *pilot) {
    FOR_EACH_SEAT (seat, pilot->match->mine) {
        Parlor__Autopilot autopilot = PARLOR__AUTOPILOT__INIT;
        autopilot.match = pilot->match->table->match;
        autopilot.seat = (uint32_t)seat;
        autopilot.on = (pilot->automatic & SEAT_BIT(seat)) != 0;
        // A seat that is on may have been told so a moment ago, with no Table back yet.
        if (autopilot.on || pilot->advisers[seat] || pilot->match->table->seats[seat]->autopilot)
            app_send(pilot->app, &autopilot.base);
    }
}

static void dismiss_advisers(Pilot *pilot) {
    for (int seat = 0; seat < MAX_SEATS; seat++)
        g_clear_pointer(&pilot->advisers[seat], adviser_free);
    *pilot->scene->hint = '\0';
    pilot->wants_hint = false;
}

static void take_over(Pilot *pilot) {
    pilot->automatic = 0;
    tell_table(pilot);
    dismiss_advisers(pilot);
    proceed(pilot);
}

static void on_advice(void *context, const char *failure) {
    Pilot *pilot = context;
    if (!failure) {
        proceed(pilot);
        return;
    }
    app_notice(pilot->app, "The bot '%s' cannot help: %s", pilot->bot, failure);
    take_over(pilot);
}

static bool call_adviser(Pilot *pilot, int seat) {
    App *app = pilot->app;
    if (seat == SPECTATOR || !own_seats_session(pilot->seats, seat))
        return false;
    if (pilot->advisers[seat] || !app_is_connected(app))
        return pilot->advisers[seat];
    if (!pilot->bot)
        pilot->bot = client_options.hint_bot ? g_strdup(client_options.hint_bot)
                                             : bots_strongest(pilot->match->game);
    g_autoptr(GError) error = NULL;
    pilot->advisers[seat] = adviser_new(app->loop, own_seats_session(pilot->seats, seat),
                                        pilot->match, seat, pilot->bot, on_advice, pilot, &error);
    if (error)
        app_notice(app, "%s", error->message);
    return !error;
}

Pilot *pilot_new(App *app, const MatchModel *match, Scene *scene) {
    Pilot *pilot = g_new(Pilot, 1);
    *pilot = (Pilot){.app = app, .match = match, .scene = scene};
    pilot->seats = own_seats_new(app->link, match);
    pilot->timer = evtimer_new(app->loop, on_timer, pilot);
    scene->play = play;
    scene->context = pilot;
    tell_table(pilot); // an earlier run may have left the autopilot on
    return pilot;
}

void pilot_free(Pilot *pilot) {
    if (!pilot)
        return;
    dismiss_advisers(pilot);
    own_seats_free(pilot->seats);
    event_free(pilot->timer);
    g_free(pilot->bot);
    g_free(pilot);
}

static void take_refusal(Pilot *pilot, int seat, const Parlor__Error *refusal) {
    app_notice(pilot->app, "%s", refusal->text);
    *pilot->scene->sent = '\0';
    if (pilot->automatic & SEAT_BIT(seat)) {
        app_notice(pilot->app, "The autopilot is off, as its move was refused. %s", refusal->text);
        take_over(pilot);
    }
}

bool pilot_take(Pilot *pilot, const ServerMessage *message) {
    int seat = SPECTATOR;
    SeatReply reply = own_seats_take(pilot->seats, message, &seat);
    if (reply == SEAT_MOVE_REFUSED) // a late move needs no word: the screen shows the tick
        take_refusal(pilot, seat, message->error);
    if (pilot->match->result)
        dismiss_advisers(pilot);
    proceed(pilot);
    return reply != SEAT_NO_REPLY;
}

void pilot_reconnected(Pilot *pilot, bool same_link) {
    own_seats_reconnected(pilot->seats, pilot->app->link);
    pilot->sent_ms = clock_now_ms(); // a move that was lost goes again
    if (!same_link)
        take_over(pilot);
    tell_table(pilot);
}

void pilot_ask_for_hint(Pilot *pilot) {
    bool switches_off = pilot->wants_hint && match_model_is_paced(pilot->match);
    *pilot->scene->hint = '\0';
    pilot->wants_hint = !switches_off && call_adviser(pilot, pilot->scene->seat);
    proceed(pilot);
}

void pilot_switch_autopilot(Pilot *pilot) {
    int seat = pilot->scene->seat;
    pilot->automatic = !pilot->automatic && call_adviser(pilot, seat) ? SEAT_BIT(seat) : 0;
    tell_table(pilot);
    proceed(pilot);
}

void pilot_use_bot(Pilot *pilot, const char *bot) {
    take_over(pilot);
    g_free(pilot->bot);
    pilot->bot = g_strdup(bot);
    app_notice(pilot->app, "Hints and the autopilot now come from %s.", bot);
}

// The heartbeat takes half a minute to give a server up, and a player should not wonder that long.
static bool is_server_slow(const Pilot *pilot) {
    const MatchModel *match = pilot->match;
    bool awaits_tick = match_model_is_paced(match) && match->latest;
    if (!awaits_tick && !own_seats_await_server(pilot->seats))
        return false;
    int64_t due_ms = awaits_tick ? match->latest_ms + match->latest->clock_ms : pilot->sent_ms;
    int64_t left_ms = due_ms + SLOW_SERVER_MS - clock_now_ms();
    if (left_ms > 0)
        canvas_draw_again_in((int)MIN(left_ms, G_MAXINT));
    return left_ms <= 0;
}

void pilot_draw(const Pilot *pilot, Area row) {
    const MatchModel *match = pilot->match;
    const Scene *scene = pilot->scene;
    bool paced = match_model_is_paced(match);
    int clock_ms = scene->may_move && !paced ? match_model_clock_ms(match, scene->seat) : -1;
    if (clock_ms > 0) {
        row.width = draw_right(row, 0, clock_ms < 5000 ? BAD : BOLD, " %d s left", clock_ms / 1000);
        canvas_draw_again_in(clock_ms % 1000 + 1);
    }
    SeatSet awaited =
        paced || scene->may_move ? 0 : match_model_people(match) & match->waiting & ~match->mine;
    g_autofree char *names = wording_seats(match, awaited);
    if (is_server_slow(pilot))
        draw(row, 0, 0, BAD, "The server is not answering.");
    else if (pilot->automatic)
        draw(row, 0, 0, HINTED, "Autopilot: %s plays for you.", pilot->bot);
    else if (pilot->wants_hint)
        draw(row, 0, 0, HINTED, "Hint: %s, says %s", *scene->hint ? scene->hint : "...",
             pilot->bot);
    else if (awaited)
        draw(row, 0, 0, DIM, "Waiting for %s.", names);
}
