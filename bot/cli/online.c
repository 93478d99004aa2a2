#include "bot/cli/online.h"

#include <stdio.h>

#include "bot/cli/limits.h"
#include "bot/cli/match_tally.h"
#include "bot/runtime/bot_host.h"
#include "bot/runtime/preparation.h"
#include "bot/strategies/registry.h"
#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/cli/signals.h"
#include "common/net/tournament_wire.h"
#include "common/rules/registry.h"

typedef struct {
    const OnlinePlan *plan;
    struct event_base *loop;
    Link *link;
    BotHost *host;
    GHashTable *labelled; // built-in bots by name, for a plan with no bot

    GHashTable *matches;  // the codes of those that we sit in
    GHashTable *requests; // the numbers of Joins and Queues with no answer yet
    uint32_t catching_up; // a Ping whose answer follows the Tables of the seats taken back
    struct event *retry;
    MatchTally tally;
    char *tournament; // its code, once `join` has proved to be a tournament's
    bool has_entered, tournament_is_over;
    bool was_ready, over;
    GError *error;
} Online;

// Takes the error, which may be NULL.
static void end(Online *online, GError *error) {
    if (!online->over)
        online->error = g_steal_pointer(&error);
    g_clear_error(&error);
    online->over = true;
    event_base_loopbreak(online->loop);
}

static void fail(Online *online, ErrorCode code, const char *why) {
    g_autofree char *plain = text_plain_lines(why);
    end(online, g_error_new_literal(PARLOR_ERROR, (int)code, plain));
}

static void warn(const char *text, const char *sequel) {
    g_autofree char *plain = text_plain_lines(text);
    fprintf(stderr, "parlor-bot: %s%s\n", plain, sequel);
}

// The one game that the bot can play, or "". With it the server can refuse a Join before it
// starts a match that the bot could only forfeit.
static const char *only_game(const Bot *bot) {
    const char *only = NULL;
    for (const Game *const *game = registry_games; *game; game++)
        if (bot_plays(bot, *game, NULL))
            only = only ? "" : (*game)->name;
    return only ? only : "";
}

static uint32_t ask_for_seat(Online *online) {
    const OnlinePlan *plan = online->plan;
    if (plan->join) {
        Parlor__Join join = PARLOR__JOIN__INIT;
        join.match = (char *)plan->join;
        join.game = (char *)only_game(plan->bot);
        return link_request(online->link, &join.base);
    }
    g_autoptr(Scratch) scratch = scratch_new();
    Parlor__Queue queue = PARLOR__QUEUE__INIT;
    queue.game = (char *)settings_game(plan->settings)->name;
    queue.settings = settings_to_wire(plan->settings, SETTINGS_GIVEN, scratch, &queue.n_settings);
    queue.seats = (uint32_t)plan->seats;
    queue.against = (char *)(plan->against ? plan->against : "");
    return link_request(online->link, &queue.base);
}

static void enter_tournament(Online *online) {
    g_autoptr(GPtrArray) games = g_ptr_array_new();
    for (const Game *const *game = registry_games; *game; game++)
        if (bot_plays(online->plan->bot, *game, NULL))
            g_ptr_array_add(games, (char *)(*game)->name);
    Parlor__EnterTournament enter = PARLOR__ENTER_TOURNAMENT__INIT;
    enter.tournament = online->tournament;
    enter.games = (char **)games->pdata;
    enter.n_games = games->len;
    g_hash_table_add(online->requests, GUINT_TO_POINTER(link_request(online->link, &enter.base)));
}

// A tournament hands out its seats unasked.
static void go_on_with_tournament(Online *online) {
    if (online->tournament_is_over && g_hash_table_size(online->matches) == 0)
        end(online, NULL);
    else if (!online->has_entered && g_hash_table_size(online->requests) == 0)
        enter_tournament(online);
}

static void top_up(Online *online) {
    const OnlinePlan *plan = online->plan;
    if (plan->link.orders_from || online->over)
        return;
    if (online->tournament) {
        go_on_with_tournament(online);
        return;
    }
    int left = plan->matches ? plan->matches - online->tally.matches : G_MAXINT;
    if (left <= 0) {
        end(online, NULL);
        return;
    }
    if (!link_is_ready(online->link) || online->catching_up || evtimer_pending(online->retry, NULL))
        return;
    int open = (int)(g_hash_table_size(online->matches) + g_hash_table_size(online->requests));
    for (; open < MIN(left, plan->at_once); open++)
        g_hash_table_add(online->requests, GUINT_TO_POINTER(ask_for_seat(online)));
}

static void leave(Online *online, const char *match) {
    Parlor__Leave message = PARLOR__LEAVE__INIT;
    message.match = (char *)match;
    link_send(online->link, &message.base);
}

static const Bot *labelled_bot(Online *online, const char *label, GError **error) {
    Bot *bot = g_hash_table_lookup(online->labelled, label);
    if (bot)
        return bot;
    // A label must never start a program: it comes over the network.
    if (!strategy_choose(&(StrategyChoice){0}, label, NULL, error) ||
        !(bot = bot_open(label, NULL, error)))
        return NULL;
    g_hash_table_insert(online->labelled, g_strdup(label), bot);
    return bot_prepare(bot, NULL, error) ? bot : NULL;
}

static const Bot *bot_for_seat(void *context, const Parlor__Table *table, int seat) {
    Online *online = context;
    g_autoptr(GError) error = NULL;
    const Game *game = registry_find(table->game, &error);
    const Bot *bot = online->plan->bot;
    if (game && !bot)
        bot = labelled_bot(online, table->seats[seat]->name, &error);
    if (error || !bot_plays(bot, game, &error)) {
        leave(online, table->match);
        fail(online, ERROR_USAGE, error->message);
        return NULL;
    }
    if (g_hash_table_add(online->matches, g_strdup(table->match)) && !online->plan->quiet)
        match_tally_print_seated(table);
    return bot;
}

static void match_done(void *context, const Parlor__Result *result, const SeatReport *reports) {
    Online *online = context;
    g_hash_table_remove(online->matches, result->match);
    match_tally_add(&online->tally, result, reports);
    if (!online->plan->quiet)
        match_tally_print_result(result);
    if (online->plan->bot)
        match_tally_print_faults(result, reports);
    top_up(online);
}

static void lose_match(Online *online, const char *match, const char *why) {
    bot_host_drop(online->host, match);
    if (!g_hash_table_remove(online->matches, match))
        return;
    if (online->plan->join && !online->tournament)
        fail(online, ERROR_FAILURE, why);
    top_up(online);
}

// By the creator of the one match that it came for, which is no failure.
static bool was_removed(const Online *online, const Parlor__Table *table) {
    for (size_t seat = 0; seat < table->n_seats; seat++)
        if (table->seats[seat]->mine)
            return false;
    return table->phase == PARLOR__PHASE__CANCELLED && online->plan->join && !online->tournament;
}

static void take_tournament(Online *online, const Parlor__Tournament *tournament) {
    online->tournament_is_over = tournament_wire_is_over(tournament);
    if (online->tournament_is_over && !online->has_entered && tournament->you < 0) {
        fail(online, ERROR_FAILURE, "That tournament is over.");
        return;
    }
    if (!online->plan->quiet && (!online->has_entered || online->tournament_is_over))
        match_tally_print_tournament(tournament);
    online->has_entered = true;
    top_up(online);
}

static void take_error(Online *online, const Parlor__Error *error, bool was_for_seat) {
    // A limit on matches lifts as others end, but one that refuses the very first may never.
    bool has_played = online->tally.matches > 0 || g_hash_table_size(online->matches) > 0;
    bool may_pass = error->code == PARLOR__ERROR__CODE__TOO_FAST ||
                    (error->code == PARLOR__ERROR__CODE__LIMIT && has_played);
    if (error->closing)
        return; // the link says what became of it
    if (error->code == PARLOR__ERROR__CODE__IS_TOURNAMENT && !online->tournament) {
        online->tournament = g_strdup(error->match);
        top_up(online);
    } else if (was_for_seat && may_pass)
        clock_arm(online->retry, QUEUE_RETRY_MS);
    else if (was_for_seat || error->code == PARLOR__ERROR__CODE__SEAT_MOVED ||
             (g_strcmp0(online->tournament, error->match) == 0 && !may_pass))
        fail(online, ERROR_FAILURE, error->text);
    else if (error->code == PARLOR__ERROR__CODE__NO_SUCH_MATCH ||
             error->code == PARLOR__ERROR__CODE__NOT_YOUR_SEAT)
        lose_match(online, error->match, error->text);
    else if (!online->plan->quiet)
        warn(error->text, "");
}

static void on_message(void *context, const Parlor__ServerMessage *message) {
    Online *online = context;
    if (online->over || bot_host_take(online->host, message))
        return;
    if (online->catching_up && message->request == online->catching_up) {
        online->catching_up = 0;
        top_up(online);
        return;
    }
    bool was_for_seat = message->request &&
                        g_hash_table_remove(online->requests, GUINT_TO_POINTER(message->request));
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_ERROR) {
        take_error(online, message->error, was_for_seat);
    } else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_TOURNAMENT) {
        take_tournament(online, message->tournament);
    } else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_TABLE) {
        const Parlor__Table *table = message->table;
        if (was_removed(online, table))
            end(online, NULL);
        else if (table->phase == PARLOR__PHASE__CANCELLED)
            lose_match(online, table->match,
                       *table->note ? table->note : "The match was cancelled.");
        else if (was_for_seat && !g_hash_table_contains(online->matches, table->match))
            fail(online, ERROR_FAILURE, "That match has no seat for this bot.");
    }
}

static void on_ready(void *context, bool again) {
    Online *online = context;
    online->was_ready = true;
    if (again) {
        bot_host_reconnected(online->host);
        g_hash_table_remove_all(online->requests);
        online->catching_up = link_request(online->link, &((Parlor__Ping)PARLOR__PING__INIT).base);
        if (!online->plan->quiet)
            warn("Connected again.", "");
    } else if (online->plan->link.orders_from) {
        puts("ready");
    }
    top_up(online);
}

static void on_lost(void *context, const char *why, bool retrying) {
    Online *online = context;
    if (online->plan->link.orders_from && online->was_ready)
        end(online, NULL); // whoever gave the orders is done
    else if (!retrying)
        fail(online, ERROR_FAILURE, why);
    else if (!online->plan->quiet)
        warn(why, " Trying again.");
}

static void on_retry(int descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *online) {
    top_up(online);
}

static void on_signal(void *context, int number G_GNUC_UNUSED) {
    Online *online = context;
    // With no name of its own it can never come back, so nobody should wait for it.
    GHashTableIter matches;
    g_hash_table_iter_init(&matches, online->matches);
    for (void *match;
         online->plan->link.temporary && g_hash_table_iter_next(&matches, &match, NULL);)
        leave(online, match);
    Parlor__LeaveTournament withdrawal = PARLOR__LEAVE_TOURNAMENT__INIT;
    withdrawal.tournament = online->tournament;
    if (online->plan->link.temporary && online->tournament)
        link_send(online->link, &withdrawal.base);
    end(online, NULL);
}

static void play(Online *online) {
    static const BotHostHandlers handlers = {bot_for_seat, match_done};
    const OnlinePlan *plan = online->plan;
    BotHostOptions options = {.keep_time = !plan->bot, .echo_logs = !plan->quiet};
    g_autoptr(BotHost) host = online->host =
        bot_host_new(online->loop, online->link, &options, &handlers, online);
    Signals *signals = signals_watch_stop(online->loop, on_signal, online);
    event_base_dispatch(online->loop);
    signals_free(signals);
    if (!plan->quiet)
        match_tally_print_total(&online->tally);
}

bool online_play(const OnlinePlan *plan, GError **error) {
    static const LinkHandlers handlers = {
        .ready = on_ready, .message = on_message, .lost = on_lost};
    Online online = {
        .plan = plan,
        .loop = event_base_new(),
        .labelled =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)bot_free),
        .matches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .requests = g_hash_table_new(NULL, NULL),
    };
    online.retry = evtimer_new(online.loop, on_retry, &online);
    setvbuf(stdout, NULL, _IOLBF, 0);
    online.link = link_open(online.loop, &plan->link, &handlers, &online, &online.error);
    if (online.link) {
        play(&online);
        link_free(online.link);
    }
    event_free(online.retry);
    event_base_free(online.loop);
    g_free(online.tournament);
    g_hash_table_unref(online.labelled);
    g_hash_table_unref(online.matches);
    g_hash_table_unref(online.requests);
    if (online.error)
        g_propagate_error(error, online.error);
    return !online.error;
}
