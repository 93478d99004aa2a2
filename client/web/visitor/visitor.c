#include "client/web/visitor/visitor.h"

#include "client/web/visitor/visitor_bots.h"
#include "client/web/visitor/visitor_review.h"
#include "common/base/clock.h"
#include "common/base/random.h"
#include "common/http/address_counts.h"
#include "common/net/address.h"
#include "common/net/token_bucket.h"

struct Visitor {
    VisitorContext *shared;
    char *token, *address;
    Link *link;
    Seed secret; // behind the link's own token

    LinkOptions login;
    ProofKey room_key;
    Admission *admission; // until the server has let them in

    Request *stream;
    int64_t away_since;
    struct event *timer; // the stream's heartbeat; with no stream, the end of the idle time
    TokenBucket sent_bytes;
    VisitorBots *bots;
    VisitorReview review;
    char *awaited_match, *awaited_game;
};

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

void visitor_free(void *pointer) {
    Visitor *visitor = pointer;
    g_clear_pointer(&visitor->admission, admission_free);
    g_clear_pointer(&visitor->stream, request_end_stream);
    address_counts_add(visitor->shared->by_address, visitor->address, -1);
    visitor_review_cancel(&visitor->review, "This visit has ended.");
    visitor_bots_free(visitor->bots);
    link_free(visitor->link);
    event_free(visitor->timer);
    g_free(visitor->token);
    g_free(visitor->address);
    g_free((char *)visitor->login.name);
    g_free(visitor->awaited_match);
    g_free(visitor->awaited_game);
    g_free(visitor);
}

static void save(const Visitor *visitor) {
    saved_visits_write(visitor->shared->folder,
                       &(SavedVisit){visitor->token, link_name(visitor->link), visitor->address,
                                     visitor->login.bot, visitor->login.room_key,
                                     visitor_bots_list(visitor->bots)});
}

static void visitor_remove(Visitor *visitor, const char *why) {
    saved_visits_remove(visitor->shared->folder, visitor->token);
    end_stream(visitor, "ended", why);
    g_hash_table_remove(visitor->shared->by_token, visitor->token);
}

void visitor_go_out(Visitor *visitor) {
    if (visitor->link)
        link_leave_all(visitor->link);
    visitor_remove(visitor, "You have left the room.");
}

static void on_lost(void *context, const char *why, bool retrying) {
    Visitor *visitor = context;
    visitor_review_cancel(&visitor->review, why);
    if (visitor->admission)
        admission_take_refusal(visitor->admission, visitor->link, why);
    else if (retrying)
        tell(visitor, "retrying", why);
    else
        visitor_remove(visitor, why);
}

static void on_stream_gone(void *context) {
    Visitor *visitor = context;
    visitor->stream = NULL;
    visitor->away_since = clock_now_ms();
    clock_arm(visitor->timer, visitor->shared->options->limits.idle_ms);
}

static void on_ready(void *context, bool again) {
    Visitor *visitor = context;
    if (again) {
        visitor_bots_resume(visitor->bots, visitor->link);
        tell(visitor, "ready", "");
        return;
    }
    save(visitor);
    admission_accept(visitor->admission, visitor_describe(visitor));
    g_clear_pointer(&visitor->admission, admission_free);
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
    g_autoptr(GBytes) event = event_cache_get(&visitor->shared->events, visitor->link, message);
    request_send_event(visitor->stream, event);
}

static void open_link(Visitor *visitor) {
    static const LinkHandlers HANDLERS = {on_ready, on_message, on_lost, NULL};
    g_autoptr(GError) error = NULL;
    link_free(visitor->link);
    visitor->link = link_open(visitor->shared->loop, &visitor->login, &HANDLERS, visitor, &error);
    if (!visitor->link)
        on_lost(visitor, error->message, false);
}

static void on_timer(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                     void *context) {
    Visitor *visitor = context;
    if (!visitor->stream) {
        visitor_remove(visitor, "");
        return;
    }
    tell(visitor, "alive", "");
    saved_visits_touch(visitor->shared->folder, visitor->token);
    clock_arm(visitor->timer, STREAM_HEARTBEAT_MS);
}

static void on_bot_failed(void *visitor, const char *match G_GNUC_UNUSED, const char *why) {
    tell(visitor, "notice", why);
}

static void try_key(void *context, const ProofKey *key) {
    Visitor *visitor = context;
    visitor->room_key = *key;
    visitor->login.room_key = &visitor->room_key;
    open_link(visitor);
}

static void on_turned_away(void *visitor) {
    visitor_remove(visitor, "");
}

static Visitor *visitor_new(VisitorContext *shared, const SavedVisit *visit) {
    Seed seed = seed_from_text(visit->token);
    Visitor *visitor = g_new(Visitor, 1);
    *visitor = (Visitor){
        .shared = shared,
        .token = g_strdup(visit->token),
        .address = g_strdup(visit->address),
        .secret = seed_derive(&seed, "guest", 0),
        .login = shared->options->server,
        .timer = evtimer_new(shared->loop, on_timer, visitor),
        .review = {shared->reviews},
        .bots = visitor_bots_new(shared->loop, visit->bots, on_bot_failed, visitor),
    };
    LinkOptions *login = &visitor->login;
    login->name = g_strdup(visit->name);
    login->bot = visit->bot;
    login->temporary = true;
    login->secret = &visitor->secret;
    // So that a server on this machine limits each visitor's address by itself.
    login->loopback_source = address_loopback_alias(visit->address);
    g_hash_table_insert(shared->by_token, visitor->token, visitor);
    address_counts_add(shared->by_address, visit->address, 1);
    return visitor;
}

void visitor_resume(VisitorContext *shared, const SavedVisit *visit) {
    Visitor *visitor = visitor_new(shared, visit);
    visitor->login.resumes = true;
    on_stream_gone(visitor);
    if (visit->room_key)
        try_key(visitor, visit->room_key);
    else
        open_link(visitor);
}

void visitor_arrive(VisitorContext *shared, const char *token, const Arrival *arrival,
                    Request *request) {
    static const AdmissionHandlers HANDLERS = {try_key, on_turned_away};
    Visitor *visitor = visitor_new(
        shared, &(SavedVisit){token, arrival->name, request_peer(request), .bot = arrival->bot});
    visitor->login.any_name = arrival->any_name;
    visitor->admission =
        admission_new(&shared->door, request, arrival->password, &HANDLERS, visitor);
    open_link(visitor);
}

bool visitor_is_admitted(const Visitor *visitor) {
    return !visitor->admission;
}

const ProofKey *visitor_proven_key(const Visitor *visitor) {
    return visitor->link && link_is_ready(visitor->link) ? visitor->login.room_key : NULL;
}

int64_t visitor_away_ms(const Visitor *visitor) {
    return visitor->stream ? 0 : clock_now_ms() - visitor->away_since;
}

json_t *visitor_describe(const Visitor *visitor) {
    return json_pack("{sssssssb}", "token", visitor->token, "name", link_name(visitor->link),
                     "server", link_server_name(visitor->link), "streaming",
                     visitor->stream != NULL);
}

void visitor_attach_stream(Visitor *visitor, Request *request) {
    end_stream(visitor, "replaced", "This visit has moved to another window.");
    visitor->stream = request;
    saved_visits_touch(visitor->shared->folder, visitor->token);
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

int visitor_count_bots(const Visitor *visitor) {
    return visitor_bots_count(visitor->bots);
}

bool visitor_start_bot(Visitor *visitor, const char *bot, const char *match, GError **error) {
    if (!visitor_bots_start(visitor->bots, visitor->link, bot, match, error))
        return false;
    save(visitor);
    return true;
}

void visitor_dismiss_bots(Visitor *visitor, const char *match) {
    visitor_bots_dismiss(visitor->bots, match);
    save(visitor);
}
