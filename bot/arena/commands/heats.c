#include "bot/arena/commands/heats.h"

#include "bot/arena/runner/local_runner.h"
#include "bot/arena/runner/match_request.h"
#include "bot/arena/runner/seat_log.h"
#include "common/base/clock.h"
#include "common/session/record_fetch.h"

typedef struct {
    Heats *heats;
    const Entrant *entrant;
    Link *link;
    BotHost *host;
    Parlor__ServerMessage *held; // the State of its next turn
    struct event *release;
    int64_t release_ms;
} Finalist;

struct Heats {
    struct event_base *loop;
    const Contest *contest;
    HeatOptions options;
    const HeatHandlers *handlers;
    void *context;
    Link *link;
    ThinkingSlots *slots;
    Finalist *finalists;
    guint logged_in;

    const Matchup *matchup;
    uint32_t create_request;
    RecordFetch *fetch;
    Record *record;
    char *logs[MAX_SEATS];
    int seats_done;
};

static void forget_heat(Heats *heats) {
    g_clear_pointer(&heats->fetch, record_fetch_free);
    g_clear_pointer(&heats->record, record_free);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        g_clear_pointer(&heats->logs[seat], g_free);
    heats->seats_done = 0;
}

static void finish_if_whole(Heats *heats) {
    if (!heats->record || heats->seats_done < heats->matchup->seat_count)
        return;
    JobResult result = {.outcomes = heats->record->outcomes, .record = heats->record};
    for (int seat = 0; seat < MAX_SEATS; seat++)
        result.logs[seat] = heats->logs[seat];
    heats->handlers->finished(heats->context, &result);
    forget_heat(heats);
}

static void drop_held_turn(Finalist *finalist) {
    if (finalist->held)
        parlor__server_message__free_unpacked(g_steal_pointer(&finalist->held), NULL);
    event_del(finalist->release);
}

static void release_turn(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                         void *context) {
    Finalist *finalist = context;
    finalist->release_ms = clock_now_ms() + finalist->heats->options.pace_ms;
    bot_host_take(finalist->host, finalist->held);
    drop_held_turn(finalist);
}

static void on_finalist_message(void *context, const Parlor__ServerMessage *message) {
    Finalist *finalist = context;
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_STATE && message->state->n_legal > 0) {
        size_t size;
        const uint8_t *bytes = link_message_bytes(finalist->link, &size);
        drop_held_turn(finalist);
        finalist->held = parlor__server_message__unpack(NULL, size, bytes);
        clock_arm(finalist->release, finalist->release_ms - clock_now_ms());
        return;
    }
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_RESULT)
        drop_held_turn(finalist);
    bot_host_take(finalist->host, message);
}

static const Bot *bot_for_seat(void *context, const Parlor__Table *table G_GNUC_UNUSED,
                               int seat G_GNUC_UNUSED) {
    return ((const Finalist *)context)->entrant->bot;
}

static void on_seat_done(void *context, const Parlor__Result *result G_GNUC_UNUSED,
                         const SeatReport *reports) {
    const Finalist *finalist = context;
    Heats *heats = finalist->heats;
    int seat = matchup_seat_of(heats->matchup, (int)(finalist - heats->finalists));
    heats->logs[seat] = seat_log_text(&reports[seat]);
    heats->seats_done++;
    finish_if_whole(heats);
}

static void on_finalist_ready(void *context, bool again G_GNUC_UNUSED) {
    Heats *heats = ((Finalist *)context)->heats;
    if (++heats->logged_in == heats->contest->entrants->len)
        heats->handlers->ready(heats->context);
}

static void on_lost(void *context, const char *why, bool retrying G_GNUC_UNUSED) {
    const Heats *heats = context;
    heats->handlers->failed(heats->context, why);
}

static void on_finalist_lost(void *context, const char *why, bool retrying) {
    on_lost(((Finalist *)context)->heats, why, retrying);
}

static bool connect_finalist(Heats *heats, Finalist *finalist, GError **error) {
    static const LinkHandlers link_handlers = {
        .ready = on_finalist_ready, .message = on_finalist_message, .lost = on_finalist_lost};
    static const BotHostHandlers holder_handlers = {.bot_for_seat = bot_for_seat,
                                                    .match_done = on_seat_done};
    LinkOptions options = heats->options.link;
    options.name = finalist->entrant->label;
    options.orders_from = link_name(heats->link);
    finalist->link = link_open(heats->loop, &options, &link_handlers, finalist, error);
    if (!finalist->link)
        return false;
    BotHostOptions holding = {.keep_time = true, .slots = heats->slots, .built_ins_apart = true};
    finalist->host =
        bot_host_new(heats->loop, finalist->link, &holding, &holder_handlers, finalist);
    return true;
}

static void on_ready(void *context, bool again G_GNUC_UNUSED) {
    Heats *heats = context;
    g_autoptr(GError) error = NULL;
    for (guint index = 0; !error && index < heats->contest->entrants->len; index++)
        connect_finalist(heats, &heats->finalists[index], &error);
    if (error)
        heats->handlers->failed(heats->context, error->message);
}

static void on_message(void *context, const Parlor__ServerMessage *message) {
    Heats *heats = context;
    g_autoptr(GError) error = NULL;
    if (heats->fetch && record_fetch_take(heats->fetch, message, &heats->record, &error)) {
        g_clear_pointer(&heats->fetch, record_fetch_free);
        if (error)
            heats->handlers->failed(heats->context, error->message);
        finish_if_whole(heats);
    } else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_RESULT) {
        heats->fetch = record_fetch_start(heats->link, message->result->match);
    } else if (message->request == 0 || message->request != heats->create_request) {
        return;
    } else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_TABLE) {
        heats->handlers->started(heats->context, message->table->match);
    } else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_ERROR) {
        heats->handlers->failed(heats->context, message->error->text);
    }
}

Heats *heats_open(struct event_base *loop, const Contest *contest, const HeatOptions *options,
                  const HeatHandlers *handlers, void *context, GError **error) {
    static const LinkHandlers link_handlers = {
        .ready = on_ready, .message = on_message, .lost = on_lost};
    Heats *heats = g_new(Heats, 1);
    *heats = (Heats){.loop = loop,
                     .contest = contest,
                     .options = *options,
                     .handlers = handlers,
                     .context = context,
                     .slots = thinking_slots_new(local_runner_default_jobs()),
                     .finalists = g_new(Finalist, contest->entrants->len)};
    for (int index = 0; index < (int)contest->entrants->len; index++)
        heats->finalists[index] =
            (Finalist){.heats = heats,
                       .entrant = contest_entrant(contest, index),
                       .release = evtimer_new(loop, release_turn, &heats->finalists[index])};
    LinkOptions *link = &heats->options.link;
    link->name = "the final";
    link->bot = link->any_name = link->temporary = link->no_reconnect = true;
    heats->link = link_open(loop, link, &link_handlers, heats, error);
    if (!heats->link)
        g_clear_pointer(&heats, heats_free);
    return heats;
}

void heats_free(Heats *heats) {
    forget_heat(heats);
    for (guint index = 0; index < heats->contest->entrants->len; index++) {
        Finalist *finalist = &heats->finalists[index];
        drop_held_turn(finalist);
        event_free(finalist->release);
        g_clear_pointer(&finalist->host, bot_host_free);
        g_clear_pointer(&finalist->link, link_free);
    }
    g_clear_pointer(&heats->link, link_free);
    thinking_slots_free(heats->slots);
    g_free(heats->finalists);
    g_free(heats);
}

void heats_start(Heats *heats, size_t matchup) {
    heats->matchup = contest_matchup(heats->contest, matchup);
    Job job = contest_job(heats->contest, matchup);
    Parlor__SeatOrder orders[MAX_SEATS];
    for (int seat = 0; seat < job.seat_count; seat++) {
        Finalist *finalist = &heats->finalists[heats->matchup->seats[seat].entrant];
        finalist->release_ms = clock_now_ms() + heats->options.opening_ms;
        parlor__seat_order__init(&orders[seat]);
        orders[seat].bot = (char *)link_name(finalist->link);
    }
    heats->create_request = match_request_send(heats->link, &job, orders, true);
}

const Link *heats_link(const Heats *heats) {
    return heats->link;
}
