#include "bot/arena/runner/preparer.h"

struct Preparer {
    PreparerOptions options;
    GHashTable *bots; // each AddedBot by its Bot
    GQueue waiting;
    int active;
};

typedef struct {
    Preparer *preparer;
    Bot *bot;
    SlotClaim claim; // while it is active: waiting for a slot, or being prepared
    Preparation *preparation;
    bool is_ready;
} AddedBot;

static void end_activity(AddedBot *added) {
    if (!added->claim.admitted)
        return;
    g_clear_pointer(&added->preparation, preparation_free);
    thinking_slots_release(added->preparer->options.slots, &added->claim);
    g_clear_pointer(&added->claim.admitted, event_free);
    added->preparer->active--;
}

static void added_bot_free(void *pointer) {
    AddedBot *added = pointer;
    end_activity(added);
    bot_free(added->bot);
    g_free(added);
}

static void start_more(Preparer *preparer);

static void on_prepared(void *context, const GError *error) {
    AddedBot *added = context;
    Preparer *preparer = added->preparer;
    g_autoptr(Bot) bot = bot_ref(added->bot); // the handler may drop it
    added->is_ready = !error;
    end_activity(added);
    start_more(preparer);
    preparer->options.done(preparer->options.context, bot, error);
}

static void on_admitted(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                        void *context) {
    AddedBot *added = context;
    const PreparerOptions *options = &added->preparer->options;
    added->preparation =
        preparation_start(options->loop, added->bot, options->sandbox, on_prepared, added);
}

static void start_more(Preparer *preparer) {
    while (preparer->active < preparer->options.at_once && preparer->waiting.length > 0) {
        AddedBot *added = g_queue_pop_head(&preparer->waiting);
        preparer->active++;
        added->claim.admitted = evtimer_new(preparer->options.loop, on_admitted, added);
        if (thinking_slots_take(preparer->options.slots, &added->claim, false))
            event_active(added->claim.admitted, EV_TIMEOUT, 0);
    }
}

Preparer *preparer_new(const PreparerOptions *options) {
    Preparer *preparer = g_new(Preparer, 1);
    *preparer = (Preparer){.options = *options,
                           .bots = g_hash_table_new_full(NULL, NULL, NULL, added_bot_free)};
    return preparer;
}

void preparer_free(Preparer *preparer) {
    g_queue_clear(&preparer->waiting);
    g_hash_table_unref(preparer->bots);
    g_free(preparer);
}

void preparer_add(Preparer *preparer, Bot *bot) {
    AddedBot *added = g_new(AddedBot, 1);
    *added = (AddedBot){.preparer = preparer, .bot = bot_ref(bot)};
    g_hash_table_insert(preparer->bots, bot, added);
    g_queue_push_tail(&preparer->waiting, added);
    start_more(preparer);
}

void preparer_drop(Preparer *preparer, const Bot *bot) {
    g_queue_remove(&preparer->waiting, g_hash_table_lookup(preparer->bots, bot));
    g_hash_table_remove(preparer->bots, bot);
    start_more(preparer);
}

bool preparer_is_ready(const Preparer *preparer, const Bot *bot) {
    const AddedBot *added = g_hash_table_lookup(preparer->bots, bot);
    return added && added->is_ready;
}

bool preparer_is_busy(const Preparer *preparer) {
    return preparer->active > 0;
}
