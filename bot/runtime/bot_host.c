#include "bot/runtime/bot_host.h"

#include "common/base/message.h"

struct BotHost {
    struct event_base *loop;
    Link *link;
    BotHostOptions options;
    BotHostHandlers handlers;
    void *context;
    GHashTable *matches; // HostedMatch by code
};

typedef struct {
    BotHost *host;
    char *code;
    BotSeatContext shared;
    SeatSet offered, played; // the seats that a bot has been asked for, and has been given
    BotSeat *seats[MAX_SEATS];
    Parlor__Result *result; // kept while programs end
} HostedMatch;

static void match_free(void *pointer) {
    HostedMatch *match = pointer;
    FOR_EACH_SEAT (seat, match->played)
        bot_seat_free(match->seats[seat]);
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

static bool has_running_program(const HostedMatch *match) {
    FOR_EACH_SEAT (seat, match->played)
        if (bot_seat_is_running(match->seats[seat]))
            return true;
    return false;
}

static void conclude(HostedMatch *match, const Parlor__Result *result) {
    BotHost *host = match->host;
    SeatReport reports[MAX_SEATS] = {0};
    FOR_EACH_SEAT (seat, match->played)
        reports[seat] = bot_seat_report(match->seats[seat]);
    g_hash_table_steal(host->matches, match->code);
    host->handlers.match_done(host->context, result, reports);
    match_free(match);
}

static void on_program_gone(void *context) {
    HostedMatch *match = context;
    if (match->result && !has_running_program(match))
        conclude(match, match->result);
}

static void take_result(HostedMatch *match, const Parlor__Result *result) {
    if (match->result || result->n_outcomes > MAX_SEATS)
        return;
    FOR_EACH_SEAT (seat, match->played) {
        const char *fault = (size_t)seat < result->n_outcomes ? result->outcomes[seat]->fault : "";
        bot_seat_stop(match->seats[seat], fault_from_name(fault));
    }
    if (has_running_program(match))
        match->result = message_copy(result);
    else
        conclude(match, result);
}

static HostedMatch *add_match(BotHost *host, const char *code) {
    HostedMatch *match = g_new0(HostedMatch, 1);
    match->host = host;
    match->code = g_strdup(code);
    match->shared =
        (BotSeatContext){host->loop, host->link, &host->options, on_program_gone, match};
    g_hash_table_insert(host->matches, match->code, match);
    return match;
}

static void seat_bots(HostedMatch *match, const Parlor__Table *table, SeatSet mine) {
    BotHost *host = match->host;
    FOR_EACH_SEAT (seat, match->played & ~mine)
        g_clear_pointer(&match->seats[seat], bot_seat_free);
    match->played &= mine;
    FOR_EACH_SEAT (seat, mine & ~match->offered) {
        const Bot *bot = host->handlers.bot_for_seat(host->context, table, seat);
        match->seats[seat] = bot ? bot_seat_new(&match->shared, bot, table, seat) : NULL;
        match->played |= match->seats[seat] ? SEAT_BIT(seat) : 0;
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
    HostedMatch *match = g_hash_table_lookup(host->matches, table->match);
    // A bot that comes back just as its match ends hears of that end twice.
    if (!match && table->phase == PARLOR__PHASE__OVER && !message->request)
        return;
    if (!match)
        match = add_match(host, table->match);
    seat_bots(match, table, mine);
    FOR_EACH_SEAT (seat, match->played)
        bot_seat_take_table(match->seats[seat], table);
}

static bool offer_to_sessions(const HostedMatch *match, const Parlor__ServerMessage *message) {
    FOR_EACH_SEAT (seat, match->played)
        if (seat_session_take(bot_seat_session(match->seats[seat]), message) != SEAT_NO_REPLY)
            return true;
    return false;
}

static bool take_error(BotHost *host, const Parlor__ServerMessage *message) {
    const Parlor__Error *error = message->error;
    // Moves carry no request number. A late or illegal one shows in the next State or Table, and
    // its refusal may come when the match has ended and its sessions have gone.
    if (message->request == 0)
        return error->code == PARLOR__ERROR__CODE__WRONG_TURN ||
               error->code == PARLOR__ERROR__CODE__ILLEGAL_MOVE;
    GHashTableIter matches;
    g_hash_table_iter_init(&matches, host->matches);
    for (void *match; g_hash_table_iter_next(&matches, NULL, &match);)
        if (offer_to_sessions(match, message))
            return true;
    return false;
}

bool bot_host_take(BotHost *host, const Parlor__ServerMessage *message) {
    HostedMatch *match;
    switch (message->body_case) {
    case PARLOR__SERVER_MESSAGE__BODY_STATE:
        match = g_hash_table_lookup(host->matches, message->state->match);
        int seat = message->state->seat;
        if (match && seat >= 0 && seat < MAX_SEATS && match->seats[seat])
            bot_seat_take_state(match->seats[seat], message->state);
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
        return match && offer_to_sessions(match, message);
    case PARLOR__SERVER_MESSAGE__BODY_ERROR:
        return take_error(host, message);
    default:
        return false;
    }
}

void bot_host_reconnected(BotHost *host) {
    GHashTableIter matches;
    g_hash_table_iter_init(&matches, host->matches);
    for (HostedMatch *match; g_hash_table_iter_next(&matches, NULL, (void **)&match);)
        FOR_EACH_SEAT (seat, match->played)
            seat_session_reconnected(bot_seat_session(match->seats[seat]), host->link);
}

bool bot_host_drop(BotHost *host, const char *match) {
    return g_hash_table_remove(host->matches, match);
}
