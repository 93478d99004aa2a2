#include "client/web/visitor.h"

#include <sodium.h>

#include "client/web/event_cache.h"
#include "client/web/key_derivation.h"
#include "client/web/saved_visits.h"
#include "client/web/visitor_bots.h"
#include "client/web/visitor_review.h"
#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/base/random.h"
#include "common/http/address_counts.h"
#include "common/net/address.h"
#include "common/net/token_bucket.h"

struct Visitors {
    struct event_base *loop;
    const GatewayOptions *options;
    GHashTable *by_token;
    GHashTable *by_address;
    GHashTable *password_checks; // by address
    KeyDerivation *derivation;
    ReviewQueue *reviews;
    EventCache events;
    char *folder; // of the saved visits
};

struct Visitor {
    Visitors *visitors;
    char *token, *address;
    Link *link;
    Seed secret; // behind the link's own token

    // Until the server has let them in.
    Request *arrival;
    LinkOptions login;
    char *password; // until it has been tried
    ProofKey room_key;
    KeyOrder *key_order;

    Request *stream;
    struct event *timer; // the stream's heartbeat; with no stream, the end of the idle time
    TokenBucket sent_bytes;
    VisitorBots *bots;
    VisitorReview review;
    char *awaited_match, *awaited_game;
};

static const char WRONG_PASSWORD[] = "That is not the room's password.";

static void open_link(Visitor *visitor);

static void tell(const Visitor *visitor, const char *status, const char *text) {
    if (!visitor->stream)
        return;
    g_autoptr(GBytes) event = gateway_status_event(status, text);
    request_send_event(visitor->stream, event);
}

static void end_stream(Visitor *visitor, const char *status, const char *text) {
    tell(visitor, status, text);
    g_clear_pointer(&visitor->stream, request_end_stream);
}

static void end_password_check(Visitor *visitor) {
    visitor->key_order = NULL;
    address_counts_add(visitor->visitors->password_checks, visitor->address, -1);
}

static void visitor_free(void *pointer) {
    Visitor *visitor = pointer;
    if (visitor->key_order) {
        key_derivation_cancel(visitor->key_order);
        end_password_check(visitor);
    }
    if (visitor->arrival)
        request_refuse(visitor->arrival, STATUS_UNAVAILABLE, "lost", "The gateway is stopping.");
    g_clear_pointer(&visitor->stream, request_end_stream);
    address_counts_add(visitor->visitors->by_address, visitor->address, -1);
    visitor_review_cancel(&visitor->review, "This visit has ended.");
    visitor_bots_free(visitor->bots);
    link_free(visitor->link);
    event_free(visitor->timer);
    char *texts[] = {visitor->token,    visitor->address,       (char *)visitor->login.name,
                     visitor->password, visitor->awaited_match, visitor->awaited_game};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_free(visitor);
}

static void save(const Visitor *visitor) {
    saved_visits_write(visitor->visitors->folder,
                       &(SavedVisit){visitor->token, link_name(visitor->link), visitor->address,
                                     visitor->login.bot, visitor->login.room_key,
                                     visitor_bots_list(visitor->bots)});
}

void visitor_remove(Visitor *visitor, const char *why) {
    saved_visits_remove(visitor->visitors->folder, visitor->token);
    end_stream(visitor, "ended", why);
    g_hash_table_remove(visitor->visitors->by_token, visitor->token);
}

static void turn_away(Visitor *visitor, Status status, const char *code, const char *why) {
    request_refuse(g_steal_pointer(&visitor->arrival), status, code, why);
    visitor_remove(visitor, why);
}

static gboolean is_in_by_password(void *token G_GNUC_UNUSED, void *pointer,
                                  void *unused G_GNUC_UNUSED) {
    const Visitor *visitor = pointer;
    return visitor->login.room_key && link_is_ready(visitor->link);
}

// The server slows an address that guesses, and visitors may share one. So while somebody is in
// to show what the right key is, wrong ones stop here.
static void on_key(void *context, const ProofKey *key) {
    Visitor *visitor = context;
    end_password_check(visitor);
    const Visitor *inside = g_hash_table_find(visitor->visitors->by_token, is_in_by_password, NULL);
    if (inside && sodium_memcmp(key, &inside->room_key, sizeof *key) != 0) {
        turn_away(visitor, STATUS_FORBIDDEN, "password", WRONG_PASSWORD);
        return;
    }
    visitor->room_key = *key;
    visitor->login.room_key = &visitor->room_key;
    open_link(visitor);
}

void visitor_refuse_password(Request *request) {
    request_refuse(request, STATUS_FORBIDDEN, "unencrypted",
                   "This page is not encrypted, so it takes no password. To let browsers into a "
                   "room that has one, the host must turn encryption on.");
}

// A key is salted with the server's id, so the first try, with none, is what finds that out.
static void on_denied(Visitor *visitor) {
    Visitors *visitors = visitor->visitors;
    if (visitor->login.room_key) {
        turn_away(visitor, STATUS_FORBIDDEN, "password", WRONG_PASSWORD);
    } else if (request_is_exposed(visitor->arrival)) {
        visitor_refuse_password(g_steal_pointer(&visitor->arrival));
        visitor_remove(visitor, "");
    } else if (!*visitor->password) {
        turn_away(visitor, STATUS_FORBIDDEN, "password", "This room has a password.");
    } else if (address_counts_get(visitors->password_checks, visitor->address) >=
               MAX_PASSWORD_CHECKS_PER_ADDRESS) {
        turn_away(visitor, STATUS_TOO_MANY, "busy", "Too many passwords are being checked.");
    } else {
        address_counts_add(visitors->password_checks, visitor->address, 1);
        visitor->key_order = key_derivation_order(visitors->derivation, visitor->password,
                                                  link_server_id(visitor->link), on_key, visitor);
        g_clear_pointer(&visitor->password, g_free);
    }
}

static void on_refused(Visitor *visitor, const char *why) {
    Parlor__Error__Code code = link_refusal(visitor->link);
    if (code == PARLOR__ERROR__CODE__DENIED)
        on_denied(visitor);
    else if (code == PARLOR__ERROR__CODE__NAME_TAKEN)
        turn_away(visitor, STATUS_CONFLICT, "name", "That name is taken. Choose another.");
    else if (code == PARLOR__ERROR__CODE__SHUT_OUT)
        turn_away(visitor, STATUS_FORBIDDEN, "shut_out", why);
    else if (code == PARLOR__ERROR__CODE__BAD_NAME)
        turn_away(visitor, STATUS_BAD_REQUEST, "name", why);
    else
        turn_away(visitor, STATUS_BAD_GATEWAY, "lost", why);
}

static void on_lost(void *context, const char *why, bool retrying) {
    Visitor *visitor = context;
    visitor_review_cancel(&visitor->review, why);
    if (visitor->arrival)
        on_refused(visitor, why);
    else if (retrying)
        tell(visitor, "retrying", why);
    else
        visitor_remove(visitor, why);
}

static void on_stream_gone(void *context) {
    Visitor *visitor = context;
    visitor->stream = NULL;
    clock_arm(visitor->timer, visitor->visitors->options->limits.idle_ms);
}

static void on_ready(void *context, bool again) {
    Visitor *visitor = context;
    if (again) {
        visitor_bots_resume(visitor->bots, visitor->link);
        tell(visitor, "ready", "");
        return;
    }
    save(visitor);
    request_answer_json(g_steal_pointer(&visitor->arrival), STATUS_OK, visitor_describe(visitor));
    on_stream_gone(visitor);
}

static void note_table(Visitor *visitor, const Parlor__Table *table) {
    if (table->phase != PARLOR__PHASE__WAITING && !visitor_awaited_game(visitor, table->match))
        return;
    g_clear_pointer(&visitor->awaited_match, g_free);
    g_clear_pointer(&visitor->awaited_game, g_free);
    if (table->phase == PARLOR__PHASE__WAITING) {
        visitor->awaited_match = g_strdup(table->match);
        visitor->awaited_game = g_strdup(table->game);
    }
}

// Bots can be added to a tournament as to a table that waits.
static void note_tournament(Visitor *visitor, const Parlor__Tournament *tournament) {
    if (tournament->ended && visitor_bots_forget(visitor->bots, tournament->tournament))
        save(visitor);
    if (tournament->following && tournament->n_games > 0)
        note_table(visitor, &(Parlor__Table){.match = tournament->tournament,
                                             .game = tournament->games[0],
                                             .phase = tournament->open ? PARLOR__PHASE__WAITING
                                                                       : PARLOR__PHASE__PLAYING});
}

static void on_message(void *context, const Parlor__ServerMessage *message) {
    Visitor *visitor = context;
    if (visitor_review_take(&visitor->review, message))
        return;
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_TABLE)
        note_table(visitor, message->table);
    else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_TOURNAMENT)
        note_tournament(visitor, message->tournament);
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_RESULT &&
        visitor_bots_forget(visitor->bots, message->result->match))
        save(visitor);
    if (!visitor->stream)
        return;
    g_autoptr(GBytes) event = event_cache_get(&visitor->visitors->events, visitor->link, message);
    request_send_event(visitor->stream, event);
}

static void open_link(Visitor *visitor) {
    static const LinkHandlers HANDLERS = {on_ready, on_message, on_lost, NULL};
    g_autoptr(GError) error = NULL;
    link_free(visitor->link);
    visitor->link = link_open(visitor->visitors->loop, &visitor->login, &HANDLERS, visitor, &error);
    if (!visitor->link && visitor->arrival)
        turn_away(visitor, STATUS_BAD_GATEWAY, "lost", error->message);
    else if (!visitor->link)
        visitor_remove(visitor, error->message);
}

static void on_timer(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                     void *context) {
    Visitor *visitor = context;
    if (!visitor->stream) {
        visitor_remove(visitor, "");
        return;
    }
    tell(visitor, "alive", "");
    saved_visits_touch(visitor->visitors->folder, visitor->token);
    clock_arm(visitor->timer, STREAM_HEARTBEAT_MS);
}

static void on_bot_failed(void *visitor, const char *match G_GNUC_UNUSED, const char *why) {
    tell(visitor, "notice", why);
}

static void on_arrival_gone(void *context) {
    Visitor *visitor = context;
    visitor->arrival = NULL;
    visitor_remove(visitor, "");
}

static Visitor *visitor_new(Visitors *visitors, const SavedVisit *visit) {
    Seed seed = seed_from_text(visit->token);
    Visitor *visitor = g_new(Visitor, 1);
    *visitor = (Visitor){
        .visitors = visitors,
        .token = g_strdup(visit->token),
        .address = g_strdup(visit->address),
        .secret = seed_derive(&seed, "guest", 0),
        .login = visitors->options->server,
        .timer = evtimer_new(visitors->loop, on_timer, visitor),
        .review = {visitors->reviews},
        .bots = visitor_bots_new(visitors->loop, visit->bots, on_bot_failed, visitor),
    };
    LinkOptions *login = &visitor->login;
    login->name = g_strdup(visit->name);
    login->bot = visit->bot;
    login->temporary = true;
    login->secret = &visitor->secret;
    // So that a server on this machine limits each visitor's address by itself.
    login->loopback_source = address_loopback_alias(visit->address);
    g_hash_table_insert(visitors->by_token, visitor->token, visitor);
    address_counts_add(visitors->by_address, visit->address, 1);
    return visitor;
}

static void take_back(void *context, const SavedVisit *visit) {
    if (visitors_find(context, visit->token))
        return;
    Visitor *visitor = visitor_new(context, visit);
    visitor->login.resumes = true;
    if (visit->room_key) {
        visitor->room_key = *visit->room_key;
        visitor->login.room_key = &visitor->room_key;
    }
    on_stream_gone(visitor);
    open_link(visitor);
}

void visitors_admit(Visitors *visitors, const Arrival *arrival, Request *request) {
    const GatewayOptions *options = visitors->options;
    const char *address = request_peer(request);
    if (g_hash_table_size(visitors->by_token) >= (guint)options->limits.visitors ||
        address_counts_get(visitors->by_address, address) >= options->limits.visitors_per_address) {
        request_refuse(request, STATUS_UNAVAILABLE, "full", "The room is full. Try again later.");
        return;
    }
    Seed secret = seed_draw();
    g_autofree char *token = seed_to_hex(&secret);
    Visitor *visitor =
        visitor_new(visitors, &(SavedVisit){token, arrival->name, address, .bot = arrival->bot});
    visitor->arrival = request;
    visitor->login.any_name = arrival->any_name;
    visitor->password = g_strdup(arrival->password);
    request_hold(request, on_arrival_gone, visitor);
    open_link(visitor);
}

Visitors *visitors_new(struct event_base *loop, const GatewayOptions *options, int port) {
    Visitors *visitors = g_new(Visitors, 1);
    *visitors = (Visitors){
        .loop = loop,
        .options = options,
        .by_token = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, visitor_free),
        .by_address = address_counts_new(),
        .password_checks = address_counts_new(),
        .reviews = review_queue_new(loop),
        .derivation = key_derivation_new(loop),
        .folder =
            options->server.invite ? NULL : saved_visits_folder(port, options->server.address),
    };
    saved_visits_read(visitors->folder, (int64_t)options->limits.idle_ms + STREAM_HEARTBEAT_MS,
                      take_back, visitors);
    return visitors;
}

void visitors_free(Visitors *visitors) {
    g_hash_table_unref(visitors->by_token);
    g_hash_table_unref(visitors->by_address);
    g_hash_table_unref(visitors->password_checks);
    review_queue_free(visitors->reviews);
    key_derivation_free(visitors->derivation);
    event_cache_clear(&visitors->events);
    g_free(visitors->folder);
    g_free(visitors);
}

Visitor *visitors_find(const Visitors *visitors, const char *token) {
    return token ? g_hash_table_lookup(visitors->by_token, token) : NULL;
}

json_t *visitor_describe(const Visitor *visitor) {
    return json_pack("{sssssssb}", "token", visitor->token, "name", link_name(visitor->link),
                     "server", link_server_name(visitor->link), "streaming",
                     visitor->stream != NULL);
}

void visitor_attach_stream(Visitor *visitor, Request *request) {
    end_stream(visitor, "replaced", "This visit has moved to another window.");
    visitor->stream = request;
    saved_visits_touch(visitor->visitors->folder, visitor->token);
    request_start_stream(request, on_stream_gone, visitor);
    if (link_is_ready(visitor->link))
        tell(visitor, "ready", "");
    else
        tell(visitor, "retrying", "The server is not answering.");
    clock_arm(visitor->timer, STREAM_HEARTBEAT_MS);
}

bool visitor_spend(Visitor *visitor, size_t bytes) {
    TokenRate rate = {VISITOR_BYTES_PER_SECOND,
                      (double)VISITOR_BURST_BYTES / VISITOR_BYTES_PER_SECOND};
    return token_bucket_take(&visitor->sent_bytes, rate, (double)bytes, clock_now_ms());
}

void visitor_relay(Visitor *visitor, uint32_t request, const ProtobufCMessage *body) {
    link_send_numbered(visitor->link, request, body);
}

void visitor_ask_for_review(Visitor *visitor, const char *match, int seat, Request *request) {
    visitor_review_start(&visitor->review, visitor->link, match, seat, request);
}

const char *visitor_awaited_game(const Visitor *visitor, const char *match) {
    return g_strcmp0(visitor->awaited_match, match) == 0 ? visitor->awaited_game : NULL;
}

static int count_bots(const Visitors *visitors) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, visitors->by_token);
    int count = 0;
    for (Visitor *visitor; g_hash_table_iter_next(&each, NULL, (void **)&visitor);)
        count += visitor_bots_count(visitor->bots);
    return count;
}

bool visitor_start_bot(Visitor *visitor, const char *bot, const char *match, GError **error) {
    const WebLimits *limits = &visitor->visitors->options->limits;
    if (visitor_bots_count(visitor->bots) >= limits->bots_per_visitor)
        return error_failure(error, "You have as many bots as one visitor may (%d).",
                             limits->bots_per_visitor);
    if (count_bots(visitor->visitors) >= limits->bots)
        return error_failure(error, "The room has as many bots as it may (%d). Try again later.",
                             limits->bots);
    if (!visitor_bots_start(visitor->bots, visitor->link, bot, match, error))
        return false;
    save(visitor);
    return true;
}

void visitor_dismiss_bots(Visitor *visitor, const char *match) {
    visitor_bots_dismiss(visitor->bots, match);
    save(visitor);
}
