#include "bot/visit.h"

#include <signal.h>
#include <stdio.h>

#include "bot/holder.h"
#include "bot/limits.h"
#include "bot/strategies/registry.h"
#include "bot/tally.h"
#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/rules/registry.h"

typedef struct {
    const VisitPlan *plan;
    struct event_base *loop;
    Link *link;
    Holder *holder;
    GHashTable *labelled; // built-in bots by name, for a plan with no bot

    GHashTable *matches;  // the codes of those that we sit in
    GHashTable *requests; // the numbers of Joins and Queues with no answer yet
    uint32_t catching_up; // a Ping whose answer follows the Tables of the seats taken back
    struct event *retry;
    Tally tally;
    bool was_ready, over;
    GError *error;
} Visit;

// Takes the error, which may be NULL.
static void end(Visit *visit, GError *error) {
    if (!visit->over)
        visit->error = g_steal_pointer(&error);
    g_clear_error(&error);
    visit->over = true;
    event_base_loopbreak(visit->loop);
}

static void fail(Visit *visit, ErrorCode code, const char *why) {
    g_autofree char *plain = text_plain_lines(why);
    end(visit, g_error_new_literal(PARLOR_ERROR, (int)code, plain));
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

static uint32_t ask_for_seat(Visit *visit) {
    const VisitPlan *plan = visit->plan;
    if (plan->join) {
        Parlor__Join join = PARLOR__JOIN__INIT;
        join.match = (char *)plan->join;
        join.game = (char *)only_game(plan->bot);
        return link_request(visit->link, &join.base);
    }
    g_autoptr(Scratch) scratch = scratch_new();
    Parlor__Queue queue = PARLOR__QUEUE__INIT;
    queue.game = (char *)settings_game(plan->settings)->name;
    queue.settings = settings_to_wire(plan->settings, SETTINGS_GIVEN, scratch, &queue.n_settings);
    queue.seats = (uint32_t)plan->seats;
    queue.against = (char *)(plan->against ? plan->against : "");
    return link_request(visit->link, &queue.base);
}

static void top_up(Visit *visit) {
    const VisitPlan *plan = visit->plan;
    if (plan->link.orders_from || visit->over)
        return;
    int left = plan->matches ? plan->matches - visit->tally.matches : G_MAXINT;
    if (left <= 0) {
        end(visit, NULL);
        return;
    }
    if (!link_is_ready(visit->link) || visit->catching_up || evtimer_pending(visit->retry, NULL))
        return;
    int open = (int)(g_hash_table_size(visit->matches) + g_hash_table_size(visit->requests));
    for (; open < MIN(left, plan->at_once); open++)
        g_hash_table_add(visit->requests, GUINT_TO_POINTER(ask_for_seat(visit)));
}

static void leave(Visit *visit, const char *match) {
    Parlor__Leave message = PARLOR__LEAVE__INIT;
    message.match = (char *)match;
    link_send(visit->link, &message.base);
}

static const Bot *labelled_bot(Visit *visit, const char *label, GError **error) {
    Bot *bot = g_hash_table_lookup(visit->labelled, label);
    if (bot)
        return bot;
    // A label must never start a program: it comes over the network.
    if (!strategy_choose(&(StrategyChoice){0}, label, NULL, error) ||
        !(bot = bot_open(label, NULL, error)))
        return NULL;
    g_hash_table_insert(visit->labelled, g_strdup(label), bot);
    return bot_prepare(bot, NULL, error) ? bot : NULL;
}

static const Bot *bot_for_seat(void *context, const Parlor__Table *table, int seat) {
    Visit *visit = context;
    g_autoptr(GError) error = NULL;
    const Game *game = registry_find(table->game, &error);
    const Bot *bot = visit->plan->bot;
    if (game && !bot)
        bot = labelled_bot(visit, table->seats[seat]->name, &error);
    if (error || !bot_plays(bot, game, &error)) {
        leave(visit, table->match);
        fail(visit, ERROR_USAGE, error->message);
        return NULL;
    }
    if (g_hash_table_add(visit->matches, g_strdup(table->match)) && !visit->plan->quiet)
        tally_print_seated(table);
    return bot;
}

static void match_done(void *context, const Parlor__Result *result, const SeatReport *reports) {
    Visit *visit = context;
    g_hash_table_remove(visit->matches, result->match);
    tally_add(&visit->tally, result, reports);
    if (!visit->plan->quiet)
        tally_print_result(result);
    if (visit->plan->bot)
        tally_print_faults(result, reports);
    top_up(visit);
}

static void lose_match(Visit *visit, const char *match, const char *why) {
    holder_drop(visit->holder, match);
    if (!g_hash_table_remove(visit->matches, match))
        return;
    if (visit->plan->join)
        fail(visit, ERROR_FAILURE, why);
    top_up(visit);
}

static void take_error(Visit *visit, const Parlor__Error *error, bool was_for_seat) {
    // A limit on matches lifts as others end, but one that refuses the very first may never.
    bool has_played = visit->tally.matches > 0 || g_hash_table_size(visit->matches) > 0;
    bool may_pass = error->code == PARLOR__ERROR__CODE__TOO_FAST ||
                    (error->code == PARLOR__ERROR__CODE__LIMIT && has_played);
    if (error->closing)
        return; // the link says what became of it
    if (was_for_seat && may_pass)
        clock_arm(visit->retry, QUEUE_RETRY_MS);
    else if (was_for_seat || error->code == PARLOR__ERROR__CODE__SEAT_MOVED)
        fail(visit, ERROR_FAILURE, error->text);
    else if (error->code == PARLOR__ERROR__CODE__NO_SUCH_MATCH ||
             error->code == PARLOR__ERROR__CODE__NOT_YOUR_SEAT)
        lose_match(visit, error->match, error->text);
    else if (!visit->plan->quiet)
        warn(error->text, "");
}

static void on_message(void *context, const Parlor__ServerMessage *message) {
    Visit *visit = context;
    if (visit->over || holder_take(visit->holder, message))
        return;
    if (visit->catching_up && message->request == visit->catching_up) {
        visit->catching_up = 0;
        top_up(visit);
        return;
    }
    bool was_for_seat = message->request &&
                        g_hash_table_remove(visit->requests, GUINT_TO_POINTER(message->request));
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_ERROR) {
        take_error(visit, message->error, was_for_seat);
    } else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_TABLE) {
        const Parlor__Table *table = message->table;
        if (table->phase == PARLOR__PHASE__CANCELLED)
            lose_match(visit, table->match, "The match was cancelled.");
        else if (was_for_seat && !g_hash_table_contains(visit->matches, table->match))
            fail(visit, ERROR_FAILURE, "That match has no seat for this bot.");
    }
}

static void on_ready(void *context, bool again) {
    Visit *visit = context;
    visit->was_ready = true;
    if (again) {
        holder_reconnected(visit->holder);
        g_hash_table_remove_all(visit->requests);
        visit->catching_up = link_request(visit->link, &((Parlor__Ping)PARLOR__PING__INIT).base);
        if (!visit->plan->quiet)
            warn("Connected again.", "");
    } else if (visit->plan->link.orders_from) {
        puts("ready");
    }
    top_up(visit);
}

static void on_lost(void *context, const char *why, bool retrying) {
    Visit *visit = context;
    if (visit->plan->link.orders_from && visit->was_ready)
        end(visit, NULL); // whoever gave the orders is done
    else if (!retrying)
        fail(visit, ERROR_FAILURE, why);
    else if (!visit->plan->quiet)
        warn(why, " Trying again.");
}

static void on_retry(int descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *visit) {
    top_up(visit);
}

static void on_signal(int number G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context) {
    Visit *visit = context;
    // With no name of its own it can never come back, so nobody should wait for it.
    GHashTableIter matches;
    g_hash_table_iter_init(&matches, visit->matches);
    for (void *match;
         visit->plan->link.temporary && g_hash_table_iter_next(&matches, &match, NULL);)
        leave(visit, match);
    end(visit, NULL);
}

static void play(Visit *visit) {
    static const HolderHandlers handlers = {bot_for_seat, match_done};
    const VisitPlan *plan = visit->plan;
    HolderOptions options = {.keep_time = !plan->bot, .echo_logs = !plan->quiet};
    g_autoptr(Holder) holder = visit->holder =
        holder_new(visit->loop, visit->link, &options, &handlers, visit);
    struct event *interrupt = evsignal_new(visit->loop, SIGINT, on_signal, visit);
    struct event *terminate = evsignal_new(visit->loop, SIGTERM, on_signal, visit);
    event_add(interrupt, NULL);
    event_add(terminate, NULL);
    event_base_dispatch(visit->loop);
    event_free(interrupt);
    event_free(terminate);
    if (!plan->quiet)
        tally_print_total(&visit->tally);
}

bool visit_run(const VisitPlan *plan, GError **error) {
    static const LinkHandlers handlers = {
        .ready = on_ready, .message = on_message, .lost = on_lost};
    Visit visit = {
        .plan = plan,
        .loop = event_base_new(),
        .labelled =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)bot_free),
        .matches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .requests = g_hash_table_new(NULL, NULL),
    };
    visit.retry = evtimer_new(visit.loop, on_retry, &visit);
    setvbuf(stdout, NULL, _IOLBF, 0);
    visit.link = link_open(visit.loop, &plan->link, &handlers, &visit, &visit.error);
    if (visit.link) {
        play(&visit);
        link_free(visit.link);
    }
    event_free(visit.retry);
    event_base_free(visit.loop);
    g_hash_table_unref(visit.labelled);
    g_hash_table_unref(visit.matches);
    g_hash_table_unref(visit.requests);
    if (visit.error)
        g_propagate_error(error, visit.error);
    return !visit.error;
}
