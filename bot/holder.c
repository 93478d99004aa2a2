#include "bot/holder.h"

#include "bot/player.h"
#include "common/base/message.h"

struct Holder {
    struct event_base *loop;
    Link *link;
    HolderOptions options;
    HolderHandlers handlers;
    void *context;
    GHashTable *matches; // HeldMatch by code
};

typedef struct {
    Holder *holder;
    char *code;
    PlayerSetting setting;
    SeatSet offered, played; // the seats that a bot has been asked for, and has been given
    Player *players[MAX_SEATS];
    Parlor__Result *result; // kept while programs end
} HeldMatch;

static void match_free(void *pointer) {
    HeldMatch *match = pointer;
    FOR_EACH_SEAT (seat, match->played)
        player_free(match->players[seat]);
    if (match->result)
        parlor__result__free_unpacked(match->result, NULL);
    g_free(match->code);
    g_free(match);
}

Holder *holder_new(struct event_base *loop, Link *link, const HolderOptions *options,
                   const HolderHandlers *handlers, void *context) {
    Holder *holder = g_new(Holder, 1);
    *holder = (Holder){loop,     link,
                       *options, *handlers,
                       context,  g_hash_table_new_full(g_str_hash, g_str_equal, NULL, match_free)};
    return holder;
}

void holder_free(Holder *holder) {
    if (!holder)
        return;
    g_hash_table_unref(holder->matches);
    g_free(holder);
}

static bool has_running_program(const HeldMatch *match) {
    FOR_EACH_SEAT (seat, match->played)
        if (player_is_running(match->players[seat]))
            return true;
    return false;
}

static void conclude(HeldMatch *match, const Parlor__Result *result) {
    Holder *holder = match->holder;
    SeatReport reports[MAX_SEATS] = {0};
    FOR_EACH_SEAT (seat, match->played)
        reports[seat] = player_report(match->players[seat]);
    g_hash_table_steal(holder->matches, match->code);
    holder->handlers.match_done(holder->context, result, reports);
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
        player_stop(match->players[seat], fault_from_name(fault));
    }
    if (has_running_program(match))
        match->result = message_copy(result);
    else
        conclude(match, result);
}

static HeldMatch *hold(Holder *holder, const char *code) {
    HeldMatch *match = g_new0(HeldMatch, 1);
    match->holder = holder;
    match->code = g_strdup(code);
    match->setting =
        (PlayerSetting){holder->loop, holder->link, &holder->options, on_program_gone, match};
    g_hash_table_insert(holder->matches, match->code, match);
    return match;
}

static void seat_bots(HeldMatch *match, const Parlor__Table *table, SeatSet mine) {
    Holder *holder = match->holder;
    FOR_EACH_SEAT (seat, match->played & ~mine)
        g_clear_pointer(&match->players[seat], player_free);
    match->played &= mine;
    FOR_EACH_SEAT (seat, mine & ~match->offered) {
        const Bot *bot = holder->handlers.bot_for_seat(holder->context, table, seat);
        match->players[seat] = bot ? player_new(&match->setting, bot, table, seat) : NULL;
        match->played |= match->players[seat] ? SEAT_BIT(seat) : 0;
    }
    match->offered = mine;
}

static void take_table(Holder *holder, const Parlor__ServerMessage *message) {
    const Parlor__Table *table = message->table;
    SeatSet mine = 0;
    for (size_t seat = 0; seat < MIN(table->n_seats, MAX_SEATS); seat++)
        mine |= table->seats[seat]->mine ? SEAT_BIT(seat) : 0;
    if (!mine || table->phase == PARLOR__PHASE__CANCELLED) {
        holder_drop(holder, table->match);
        return;
    }
    HeldMatch *match = g_hash_table_lookup(holder->matches, table->match);
    // A bot that comes back just as its match ends hears of that end twice.
    if (!match && table->phase == PARLOR__PHASE__OVER && !message->request)
        return;
    if (!match)
        match = hold(holder, table->match);
    seat_bots(match, table, mine);
    FOR_EACH_SEAT (seat, match->played) {
        feed_take(player_feed(match->players[seat]), message);
        player_take_table(match->players[seat], table);
    }
}

static bool offer_to_feeds(const HeldMatch *match, const Parlor__ServerMessage *message) {
    FOR_EACH_SEAT (seat, match->played)
        if (feed_take(player_feed(match->players[seat]), message))
            return true;
    return false;
}

static bool take_error(Holder *holder, const Parlor__ServerMessage *message) {
    const Parlor__Error *error = message->error;
    // Moves carry no request number. A late or illegal one shows in the next State or Table.
    if (message->request == 0)
        return error->code == PARLOR__ERROR__CODE__WRONG_TURN ||
               error->code == PARLOR__ERROR__CODE__ILLEGAL_MOVE;
    GHashTableIter matches;
    g_hash_table_iter_init(&matches, holder->matches);
    for (void *match; g_hash_table_iter_next(&matches, NULL, &match);)
        if (offer_to_feeds(match, message))
            return true;
    return false;
}

bool holder_take(Holder *holder, const Parlor__ServerMessage *message) {
    HeldMatch *match;
    switch (message->body_case) {
    case PARLOR__SERVER_MESSAGE__BODY_STATE:
        match = g_hash_table_lookup(holder->matches, message->state->match);
        int seat = message->state->seat;
        if (match && seat >= 0 && seat < MAX_SEATS && match->players[seat])
            feed_take_state(player_feed(match->players[seat]), message->state);
        return false;
    case PARLOR__SERVER_MESSAGE__BODY_TABLE:
        take_table(holder, message);
        return false;
    case PARLOR__SERVER_MESSAGE__BODY_RESULT:
        if ((match = g_hash_table_lookup(holder->matches, message->result->match)))
            take_result(match, message->result);
        return false;
    case PARLOR__SERVER_MESSAGE__BODY_VIEWS:
        match = g_hash_table_lookup(holder->matches, message->views->match);
        return match && offer_to_feeds(match, message);
    case PARLOR__SERVER_MESSAGE__BODY_ERROR:
        return take_error(holder, message);
    default:
        return false;
    }
}

void holder_reconnected(Holder *holder) {
    GHashTableIter matches;
    g_hash_table_iter_init(&matches, holder->matches);
    for (HeldMatch *match; g_hash_table_iter_next(&matches, NULL, (void **)&match);)
        FOR_EACH_SEAT (seat, match->played)
            feed_reconnected(player_feed(match->players[seat]));
}

bool holder_drop(Holder *holder, const char *match) {
    return g_hash_table_remove(holder->matches, match);
}
