#include "bot/session.h"

#include <signal.h>
#include <stdio.h>

#include "bot/holder.h"
#include "bot/limits.h"
#include "bot/strategies/registry.h"
#include "bot/tally.h"
#include "common/clock.h"
#include "common/error.h"
#include "common/games/registry.h"
#include "common/text.h"

typedef struct {
    const SessionPlan *plan;
    struct event_base *loop;
    Link *link;
    Holder *holder;
    GHashTable *labelled; // built-in bots by name, for a plan with no bot

    GHashTable *matches;  // the codes of those that we sit in
    GHashTable *requests; // the numbers of Joins and Queues with no answer yet
    struct event *retry;
    Tally tally;
    bool was_ready, over;
    GError *error;
} Session;

// Takes the error, which may be NULL.
static void end(Session *session, GError *error) {
    if (!session->over)
        session->error = g_steal_pointer(&error);
    g_clear_error(&error);
    session->over = true;
    event_base_loopbreak(session->loop);
}

static void fail(Session *session, ErrorCode code, const char *why) {
    g_autofree char *plain = text_plain_lines(why);
    end(session, g_error_new_literal(PARLOR_ERROR, (int)code, plain));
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

static uint32_t ask_for_seat(Session *session) {
    const SessionPlan *plan = session->plan;
    if (plan->join) {
        Parlor__Join join = PARLOR__JOIN__INIT;
        join.match = (char *)plan->join;
        join.game = (char *)only_game(plan->bot);
        return link_request(session->link, &join.base);
    }
    g_autoptr(Scratch) scratch = scratch_new();
    Parlor__Queue queue = PARLOR__QUEUE__INIT;
    queue.game = (char *)settings_game(plan->settings)->name;
    queue.settings = settings_to_wire(plan->settings, SETTINGS_GIVEN, scratch, &queue.n_settings);
    queue.seats = (uint32_t)plan->seats;
    queue.against = (char *)(plan->against ? plan->against : "");
    return link_request(session->link, &queue.base);
}

static void top_up(Session *session) {
    const SessionPlan *plan = session->plan;
    if (plan->link.orders_from || session->over)
        return;
    int left = plan->matches ? plan->matches - session->tally.matches : G_MAXINT;
    if (left <= 0) {
        end(session, NULL);
        return;
    }
    if (!link_is_ready(session->link) || evtimer_pending(session->retry, NULL))
        return;
    int open = (int)(g_hash_table_size(session->matches) + g_hash_table_size(session->requests));
    for (; open < MIN(left, plan->at_once); open++)
        g_hash_table_add(session->requests, GUINT_TO_POINTER(ask_for_seat(session)));
}

static void leave(Session *session, const char *match) {
    Parlor__Leave message = PARLOR__LEAVE__INIT;
    message.match = (char *)match;
    link_send(session->link, &message.base);
}

static const Bot *labelled_bot(Session *session, const char *label, GError **error) {
    Bot *bot = g_hash_table_lookup(session->labelled, label);
    if (bot)
        return bot;
    // A label must never start a program: it comes over the network.
    if (!strategy_choose(&(StrategyChoice){0}, label, NULL, error) ||
        !(bot = bot_open(label, NULL, error)))
        return NULL;
    g_hash_table_insert(session->labelled, g_strdup(label), bot);
    return bot_prepare(bot, NULL, error) ? bot : NULL;
}

static const Bot *bot_for_seat(void *context, const Parlor__Table *table, int seat) {
    Session *session = context;
    g_autoptr(GError) error = NULL;
    const Game *game = registry_find(table->game, &error);
    const Bot *bot = session->plan->bot;
    if (game && !bot)
        bot = labelled_bot(session, table->seats[seat]->name, &error);
    if (error || !bot_plays(bot, game, &error)) {
        leave(session, table->match);
        fail(session, ERROR_USAGE, error->message);
        return NULL;
    }
    if (g_hash_table_add(session->matches, g_strdup(table->match)) && !session->plan->quiet)
        tally_print_seated(table);
    return bot;
}

static void match_done(void *context, const Parlor__Result *result, const SeatReport *reports) {
    Session *session = context;
    g_hash_table_remove(session->matches, result->match);
    tally_add(&session->tally, result, reports);
    if (!session->plan->quiet)
        tally_print_result(result);
    if (session->plan->bot)
        tally_print_faults(result, reports);
    top_up(session);
}

static void lose_match(Session *session, const char *match, const char *why) {
    holder_drop(session->holder, match);
    if (!g_hash_table_remove(session->matches, match))
        return;
    if (session->plan->join)
        fail(session, ERROR_FAILURE, why);
    top_up(session);
}

static void take_error(Session *session, const Parlor__Error *error, bool was_for_seat) {
    // A limit on matches lifts as others end, but one that refuses the very first may never.
    bool has_played = session->tally.matches > 0 || g_hash_table_size(session->matches) > 0;
    bool may_pass = error->code == PARLOR__ERROR__CODE__TOO_FAST ||
                    (error->code == PARLOR__ERROR__CODE__LIMIT && has_played);
    if (error->closing)
        return; // the link says what became of it
    if (was_for_seat && may_pass)
        clock_arm(session->retry, QUEUE_RETRY_MS);
    else if (was_for_seat || error->code == PARLOR__ERROR__CODE__SEAT_MOVED)
        fail(session, ERROR_FAILURE, error->text);
    else if (error->code == PARLOR__ERROR__CODE__NO_SUCH_MATCH ||
             error->code == PARLOR__ERROR__CODE__NOT_YOUR_SEAT)
        lose_match(session, error->match, error->text);
    else if (!session->plan->quiet)
        warn(error->text, "");
}

static void on_message(void *context, const Parlor__ServerMessage *message) {
    Session *session = context;
    if (session->over || holder_take(session->holder, message))
        return;
    bool was_for_seat = message->request &&
                        g_hash_table_remove(session->requests, GUINT_TO_POINTER(message->request));
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_ERROR) {
        take_error(session, message->error, was_for_seat);
    } else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_TABLE) {
        const Parlor__Table *table = message->table;
        if (table->phase == PARLOR__PHASE__CANCELLED)
            lose_match(session, table->match, "The match was cancelled.");
        else if (was_for_seat && !g_hash_table_contains(session->matches, table->match))
            fail(session, ERROR_FAILURE, "That match has no seat for this bot.");
    }
}

static void on_ready(void *context, bool again) {
    Session *session = context;
    session->was_ready = true;
    if (again) {
        holder_reconnected(session->holder);
        g_hash_table_remove_all(session->requests);
        if (!session->plan->quiet)
            warn("Connected again.", "");
    } else if (session->plan->link.orders_from) {
        puts("ready");
    }
    top_up(session);
}

static void on_lost(void *context, const char *why, bool retrying) {
    Session *session = context;
    if (session->plan->link.orders_from && session->was_ready)
        end(session, NULL); // whoever gave the orders is done
    else if (!retrying)
        fail(session, ERROR_FAILURE, why);
    else if (!session->plan->quiet)
        warn(why, " Trying again.");
}

static void on_retry(int descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *session) {
    top_up(session);
}

static void on_signal(int number G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context) {
    Session *session = context;
    // With no name of its own it can never come back, so nobody should wait for it.
    GHashTableIter matches;
    g_hash_table_iter_init(&matches, session->matches);
    for (void *match;
         session->plan->link.temporary && g_hash_table_iter_next(&matches, &match, NULL);)
        leave(session, match);
    end(session, NULL);
}

static void play(Session *session) {
    static const HolderHandlers handlers = {bot_for_seat, match_done};
    const SessionPlan *plan = session->plan;
    HolderOptions options = {.keep_time = !plan->bot, .echo_logs = !plan->quiet};
    g_autoptr(Holder) holder = session->holder =
        holder_new(session->loop, session->link, &options, &handlers, session);
    struct event *interrupt = evsignal_new(session->loop, SIGINT, on_signal, session);
    struct event *terminate = evsignal_new(session->loop, SIGTERM, on_signal, session);
    event_add(interrupt, NULL);
    event_add(terminate, NULL);
    event_base_dispatch(session->loop);
    event_free(interrupt);
    event_free(terminate);
    if (!plan->quiet)
        tally_print_total(&session->tally);
}

bool session_run(const SessionPlan *plan, GError **error) {
    static const LinkHandlers handlers = {
        .ready = on_ready, .message = on_message, .lost = on_lost};
    Session session = {
        .plan = plan,
        .loop = event_base_new(),
        .labelled =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)bot_free),
        .matches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .requests = g_hash_table_new(NULL, NULL),
    };
    session.retry = evtimer_new(session.loop, on_retry, &session);
    setvbuf(stdout, NULL, _IOLBF, 0);
    session.link = link_open(session.loop, &plan->link, &handlers, &session, &session.error);
    if (session.link) {
        play(&session);
        link_free(session.link);
    }
    event_free(session.retry);
    event_base_free(session.loop);
    g_hash_table_unref(session.labelled);
    g_hash_table_unref(session.matches);
    g_hash_table_unref(session.requests);
    if (session.error)
        g_propagate_error(error, session.error);
    return !session.error;
}
