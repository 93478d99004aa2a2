#include "bot/arena/runner/named_seats.h"

#include "bot/arena/runner/limits.h"
#include "common/base/clock.h"

// It stays between jobs, and so keeps its name on the server.
typedef struct {
    NamedSeats *seats;
    int seat; // in the current job, or -1
    Link *link;
    BotHost *host;
    Parlor__ServerMessage *held; // the State of its next turn
    struct event *release;
    int64_t release_ms;
} SeatHolder;

struct NamedSeats {
    NamedSeatsOptions options;
    GHashTable *holders; // by name
    struct event *connecting;
    const Job *job;
    SeatHolder *by_seat[MAX_SEATS];
};

static void drop_held_turn(SeatHolder *holder) {
    if (holder->held)
        parlor__server_message__free_unpacked(g_steal_pointer(&holder->held), NULL);
    event_del(holder->release);
}

static void holder_free(void *pointer) {
    SeatHolder *holder = pointer;
    drop_held_turn(holder);
    event_free(holder->release);
    g_clear_pointer(&holder->host, bot_host_free);
    g_clear_pointer(&holder->link, link_free);
    g_free(holder);
}

static void release_turn(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                         void *context) {
    SeatHolder *holder = context;
    holder->release_ms = clock_now_ms() + holder->seats->options.pace.turn_ms;
    bot_host_take(holder->host, holder->held);
    drop_held_turn(holder);
}

static void on_message(void *context, const Parlor__ServerMessage *message) {
    SeatHolder *holder = context;
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_STATE && message->state->n_legal > 0) {
        size_t size;
        const uint8_t *bytes = link_message_bytes(holder->link, &size);
        drop_held_turn(holder);
        holder->held = parlor__server_message__unpack(NULL, size, bytes);
        clock_arm(holder->release, holder->release_ms - clock_now_ms());
        return;
    }
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_RESULT)
        drop_held_turn(holder);
    bot_host_take(holder->host, message);
}

static const Bot *bot_for_seat(void *context, const Parlor__Table *table G_GNUC_UNUSED, int seat) {
    const SeatHolder *holder = context;
    return seat == holder->seat ? holder->seats->job->bots[seat] : NULL;
}

static void on_match_done(void *context, const Parlor__Result *result G_GNUC_UNUSED,
                          const SeatReport *reports) {
    SeatHolder *holder = context;
    int seat = holder->seat;
    holder->seat = -1;
    if (seat >= 0)
        holder->seats->options.seat_done(holder->seats->options.context, seat, &reports[seat]);
}

static void start_if_all_are_in(NamedSeats *seats) {
    for (int seat = 0; seat < seats->job->seat_count; seat++)
        if (!seats->by_seat[seat]->link || !link_is_ready(seats->by_seat[seat]->link))
            return;
    for (int seat = 0; seat < seats->job->seat_count; seat++)
        seats->by_seat[seat]->release_ms = clock_now_ms() + seats->options.pace.opening_ms;
    seats->options.ready(seats->options.context);
}

static void on_ready(void *context, bool again G_GNUC_UNUSED) {
    start_if_all_are_in(((SeatHolder *)context)->seats);
}

static void on_lost(void *context, const char *why, bool retrying G_GNUC_UNUSED) {
    const NamedSeatsOptions *options = &((SeatHolder *)context)->seats->options;
    options->failed(options->context, why);
}

static SeatHolder *add_holder(NamedSeats *seats, const char *name) {
    static const LinkHandlers link_handlers = {
        .ready = on_ready, .message = on_message, .lost = on_lost};
    static const BotHostHandlers host_handlers = {.bot_for_seat = bot_for_seat,
                                                  .match_done = on_match_done};
    const NamedSeatsOptions *options = &seats->options;
    SeatHolder *holder = g_new(SeatHolder, 1);
    *holder =
        (SeatHolder){.seats = seats, .release = evtimer_new(options->loop, release_turn, holder)};
    g_hash_table_insert(seats->holders, g_strdup(name), holder);
    LinkOptions link = options->link;
    link.name = name;
    g_autoptr(GError) error = NULL;
    if ((holder->link = link_open(options->loop, &link, &link_handlers, holder, &error)))
        holder->host =
            bot_host_new(options->loop, holder->link, &options->hosting, &host_handlers, holder);
    else
        options->failed(options->context, error->message);
    return holder;
}

static gboolean is_idle(void *name G_GNUC_UNUSED, void *holder, void *unused G_GNUC_UNUSED) {
    return ((SeatHolder *)holder)->seat < 0;
}

static void connect_holders(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                            void *context) {
    NamedSeats *seats = context;
    for (int seat = 0; seat < seats->job->seat_count; seat++) {
        SeatHolder *known = g_hash_table_lookup(seats->holders, seats->job->names[seat]);
        seats->by_seat[seat] = known ? known : add_holder(seats, seats->job->names[seat]);
        seats->by_seat[seat]->seat = seat;
    }
    if (g_hash_table_size(seats->holders) > MAX_SEAT_HOLDERS)
        g_hash_table_foreach_remove(seats->holders, is_idle, NULL);
    start_if_all_are_in(seats);
}

NamedSeats *named_seats_new(const NamedSeatsOptions *options) {
    NamedSeats *seats = g_new(NamedSeats, 1);
    *seats =
        (NamedSeats){.options = *options,
                     .holders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, holder_free),
                     .connecting = evtimer_new(options->loop, connect_holders, seats)};
    return seats;
}

void named_seats_free(NamedSeats *seats) {
    g_hash_table_unref(seats->holders);
    event_free(seats->connecting);
    g_free(seats);
}

// This waits for the loop, as the caller may be inside a handler of a holder that is to go.
void named_seats_hold(NamedSeats *seats, const Job *job) {
    seats->job = job;
    clock_arm(seats->connecting, 0);
}

const char *named_seats_name(const NamedSeats *seats, int seat) {
    return link_name(seats->by_seat[seat]->link);
}
