#include "bot/runtime/bot_host.h"

#include "bot/runtime/bot_seat.h"
#include "common/base/message.h"

struct BotHost {
    struct event_base *loop;
    Link *link;
    BotHostOptions options;
    BotHostHandlers handlers;
    void *context;
    GHashTable *matches; // HeldMatch by code
};

typedef struct {
    BotHost *host;
    char *code;
    BotSeatContext setting;
    SeatSet offered, played; // the seats that a bot has been asked for, and has been given
    BotSeat *players[MAX_SEATS];
    Parlor__Result *result; // kept while programs end
} HeldMatch;

static void match_free(void *pointer) {
    HeldMatch *match = pointer;
    FOR_EACH_SEAT (seat, match->played)
        bot_seat_free(match->players[seat]);
    if (match->result)
        parlor__result__free_unpacked(match->result, NULL);
    g_free(match->code);
    g_free(match);
}

BotHost *bot_host_new(struct event_base *loop, Link *link, const BotHostOptions *options,
                      const BotHostHandlers *handlers, void *context) {
    BotHost *host = g_new(BotHost, 1);
    *host = (BotHost){loop,     link,
                      *options, *handlers,
                      context,  g_hash_table_new_full(g_str_hash, g_str_equal, NULL, match_free)};
    return host;
}

void bot_host_free(BotHost *host) {
    if (!host)
        return;
    g_hash_table_unref(host->matches);
    g_free(host);
}

static bool has_running_program(const HeldMatch *match) {
    FOR_EACH_SEAT (seat, match->played)
        if (bot_seat_is_running(match->players[seat]))
            return true;
    return false;
}

static void conclude(HeldMatch *match, const Parlor__Result *result) {
    BotHost *host = match->host;
    SeatReport reports[MAX_SEATS] = {0};
    FOR_EACH_SEAT (seat, match->played)
        reports[seat] = bot_seat_report(match->players[seat]);
    g_hash_table_steal(host->matches, match->code);
    host->handlers.match_done(host->context, result, reports);
    match_free(match);
}

static void on_program_gone(void *context) {
    HeldMatch *match = context;
    if (match->result && !has_running_program(match))
        conclude(match, match->result);
}

static void take_result(HeldMatch *match, const Parlor__Result *result) {
    if (match->result || result->n_outcomes > MAX_SEATS)
        return;
    FOR_EACH_SEAT (seat, match->played) {
        const char *fault = (size_t)seat < result->n_outcomes ? result->outcomes[seat]->fault : "";
        bot_seat_stop(match->players[seat], fault_from_name(fault));
    }
    if (has_running_program(match))
        match->result = message_copy(result);
    else
        conclude(match, result);
}

static HeldMatch *hold(BotHost *host, const char *code) {
    HeldMatch *match = g_new0(HeldMatch, 1);
    match->host = host;
    match->code = g_strdup(code);
    match->setting =
        (BotSeatContext){host->loop, host->link, &host->options, on_program_gone, match};
    g_hash_table_insert(host->matches, match->code, match);
    return match;
}

static void seat_bots(HeldMatch *match, const Parlor__Table *table, SeatSet mine) {
    BotHost *host = match->host;
    FOR_EACH_SEAT (seat, match->played & ~mine)
        g_clear_pointer(&match->players[seat], bot_seat_free);
    match->played &= mine;
    FOR_EACH_SEAT (seat, mine & ~match->offered) {
        const Bot *bot = host->handlers.bot_for_seat(host->context, table, seat);
        match->players[seat] = bot ? bot_seat_new(&match->setting, bot, table, seat) : NULL;
        match->played |= match->players[seat] ? SEAT_BIT(seat) : 0;
    }
    match->offered = mine;
}

static void take_table(BotHost *host, const Parlor__ServerMessage *message) {
    const Parlor__Table *table = message->table;
    SeatSet mine = 0;
    for (size_t seat = 0; seat < MIN(table->n_seats, MAX_SEATS); seat++)
        mine |= table->seats[seat]->mine ? SEAT_BIT(seat) : 0;
    if (!mine || table->phase == PARLOR__PHASE__CANCELLED) {
        bot_host_drop(host, table->match);
        return;
    }
    HeldMatch *match = g_hash_table_lookup(host->matches, table->match);
    // A bot that comes back just as its match ends hears of that end twice.
    if (!match && table->phase == PARLOR__PHASE__OVER && !message->request)
        return;
    if (!match)
        match = hold(host, table->match);
    seat_bots(match, table, mine);
    FOR_EACH_SEAT (seat, match->played) {
        feed_take(bot_seat_feed(match->players[seat]), message);
        bot_seat_take_table(match->players[seat], table);
    }
}

static bool offer_to_feeds(const HeldMatch *match, const Parlor__ServerMessage *message) {
    FOR_EACH_SEAT (seat, match->played)
        if (feed_take(bot_seat_feed(match->players[seat]), message))
            return true;
    return false;
}

static bool take_error(BotHost *host, const Parlor__ServerMessage *message) {
    const Parlor__Error *error = message->error;
    // Moves carry no request number. A late or illegal one shows in the next State or Table.
    if (message->request == 0)
        return error->code == PARLOR__ERROR__CODE__WRONG_TURN ||
               error->code == PARLOR__ERROR__CODE__ILLEGAL_MOVE;
    GHashTableIter matches;
    g_hash_table_iter_init(&matches, host->matches);
    for (void *match; g_hash_table_iter_next(&matches, NULL, &match);)
        if (offer_to_feeds(match, message))
            return true;
    return false;
}

bool bot_host_take(BotHost *host, const Parlor__ServerMessage *message) {
    HeldMatch *match;
    switch (message->body_case) {
    case PARLOR__SERVER_MESSAGE__BODY_STATE:
        match = g_hash_table_lookup(host->matches, message->state->match);
        int seat = message->state->seat;
        if (match && seat >= 0 && seat < MAX_SEATS && match->players[seat])
            feed_take_state(bot_seat_feed(match->players[seat]), message->state);
        return false;
    case PARLOR__SERVER_MESSAGE__BODY_TABLE:
        take_table(host, message);
        return false;
    case PARLOR__SERVER_MESSAGE__BODY_RESULT:
        if ((match = g_hash_table_lookup(host->matches, message->result->match)))
            take_result(match, message->result);
        return false;
    case PARLOR__SERVER_MESSAGE__BODY_VIEWS:
        match = g_hash_table_lookup(host->matches, message->views->match);
        return match && offer_to_feeds(match, message);
    case PARLOR__SERVER_MESSAGE__BODY_ERROR:
        return take_error(host, message);
    default:
        return false;
    }
}

void bot_host_reconnected(BotHost *host) {
    GHashTableIter matches;
    g_hash_table_iter_init(&matches, host->matches);
    for (HeldMatch *match; g_hash_table_iter_next(&matches, NULL, (void **)&match);)
        FOR_EACH_SEAT (seat, match->played)
            feed_reconnected(bot_seat_feed(match->players[seat]));
}

bool bot_host_drop(BotHost *host, const char *match) {
    return g_hash_table_remove(host->matches, match);
}
