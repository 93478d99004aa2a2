#include "client/web/visitor/visitors.h"

#include "common/base/error.h"
#include "common/http/address_counts.h"

struct Visitors {
    VisitorContext shared;
};

Visitor *visitors_find(const Visitors *visitors, const char *token) {
    Visitor *visitor = token ? g_hash_table_lookup(visitors->shared.by_token, token) : NULL;
    return visitor && visitor_is_admitted(visitor) ? visitor : NULL;
}

static const ProofKey *find_right_key(void *context) {
    const Visitors *visitors = context;
    GHashTableIter each;
    g_hash_table_iter_init(&each, visitors->shared.by_token);
    for (Visitor *visitor; g_hash_table_iter_next(&each, NULL, (void **)&visitor);)
        if (visitor_proven_key(visitor))
            return visitor_proven_key(visitor);
    return NULL;
}

static void take_back(void *context, const SavedVisit *visit) {
    Visitors *visitors = context;
    if (!visitors_find(visitors, visit->token))
        visitor_resume(&visitors->shared, visit);
}

Visitors *visitors_new(struct event_base *loop, const GatewayOptions *options, int port) {
    Visitors *visitors = g_new(Visitors, 1);
    visitors->shared = (VisitorContext){
        .loop = loop,
        .options = options,
        .by_token = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, visitor_free),
        .by_address = address_counts_new(),
        .door = {key_derivation_new(loop), address_counts_new(), find_right_key, visitors},
        .reviews = review_queue_new(loop),
        .folder =
            options->server.invite ? NULL : saved_visits_folder(port, options->server.address),
    };
    saved_visits_read(visitors->shared.folder,
                      (int64_t)options->limits.idle_ms + STREAM_HEARTBEAT_MS, take_back, visitors);
    return visitors;
}

void visitors_free(Visitors *visitors) {
    VisitorContext *shared = &visitors->shared;
    g_hash_table_unref(shared->by_token);
    g_hash_table_unref(shared->by_address);
    g_hash_table_unref(shared->door.checks);
    key_derivation_free(shared->door.derivation);
    review_queue_free(shared->reviews);
    event_cache_clear(&shared->events);
    g_free(shared->folder);
    g_free(visitors);
}

// The same browser under the same name is the same player, so a mute or a removal outlasts the
// visit, and so does the history.
static char *make_token(const Arrival *arrival) {
    g_autofree char *name = g_utf8_casefold(arrival->name, -1);
    g_autofree char *both = g_strconcat(arrival->secret, "\n", name, NULL);
    Seed seed = *arrival->secret ? seed_from_text(both) : seed_draw();
    return seed_to_hex(&seed);
}

void visitors_admit(Visitors *visitors, const Arrival *arrival, Request *request) {
    VisitorContext *shared = &visitors->shared;
    const WebLimits *limits = &shared->options->limits;
    g_autofree char *token = make_token(arrival);
    if (g_hash_table_contains(shared->by_token, token))
        request_refuse(request, STATUS_CONFLICT, "name",
                       "You are already in by that name. Reload the page to go on.");
    else if (g_hash_table_size(shared->by_token) >= (guint)limits->visitors ||
             address_counts_get(shared->by_address, request_peer(request)) >=
                 limits->visitors_per_address)
        request_refuse(request, STATUS_UNAVAILABLE, "full", "The room is full. Try again later.");
    else
        visitor_arrive(shared, token, arrival, request);
}

static bool make_room_for_a_bot(Visitors *visitors) {
    const WebLimits *limits = &visitors->shared.options->limits;
    Visitor *longest_away = NULL;
    int count = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, visitors->shared.by_token);
    for (Visitor *visitor; g_hash_table_iter_next(&each, NULL, (void **)&visitor);) {
        count += visitor_count_bots(visitor);
        int64_t to_beat = longest_away ? visitor_away_ms(longest_away) : limits->bots_kept_ms;
        if (visitor_count_bots(visitor) > 0 && visitor_away_ms(visitor) > to_beat)
            longest_away = visitor;
    }
    if (count < limits->bots)
        return true;
    if (longest_away)
        visitor_dismiss_bots(longest_away, NULL);
    return longest_away != NULL;
}

bool visitors_start_bot(Visitors *visitors, Visitor *visitor, const char *bot, const char *match,
                        GError **error) {
    const WebLimits *limits = &visitors->shared.options->limits;
    if (visitor_count_bots(visitor) >= limits->bots_per_visitor)
        return error_failure(error, "You have as many bots as one visitor may (%d).",
                             limits->bots_per_visitor);
    if (!make_room_for_a_bot(visitors))
        return error_failure(error, "The room has as many bots as it may (%d). Try again later.",
                             limits->bots);
    return visitor_start_bot(visitor, bot, match, error);
}
