// A person or bot that has come in through the gateway: a guest with a connection of its own to the
// server, which outlasts the browser's so that a reload keeps the seat.
#pragma once

#include "client/web/visitor/admission.h"
#include "client/web/visitor/event_cache.h"
#include "client/web/visitor/limits.h"
#include "client/web/visitor/saved_visits.h"
#include "common/review/review_answer.h"

typedef struct Visitor Visitor;

typedef struct {
    LinkOptions server; // what every visitor's link starts from
    bool watch_only;
    WebLimits limits;
    char *const *host_names; // as in origin_objection
} GatewayOptions;

// What the visitors of one gateway share.
typedef struct {
    struct event_base *loop;
    const GatewayOptions *options;
    GHashTable *by_token; // owns the visitors
    GHashTable *by_address;
    Door door;
    ReviewQueue *reviews;
    EventCache events;
    char *folder; // of the saved visits
} VisitorContext;

typedef struct {
    const char *name;
    const char *password; // the room's, or ""
    const char *secret;   // the browser's, or ""
    bool bot, any_name;
} Arrival;

// Each adds a visitor to `by_token`, who is removed again if the server refuses them.
void visitor_arrive(VisitorContext *shared, const char *token, const Arrival *arrival,
                    Request *request);
void visitor_resume(VisitorContext *shared, const SavedVisit *visit);
// Only for `by_token`.
void visitor_free(void *pointer);
// Gives up the visitor's seats and tournaments, and ends their connection, stream and bots.
void visitor_go_out(Visitor *visitor);

bool visitor_is_admitted(const Visitor *visitor);
// The room's key, if the server has let this visitor in by it; else NULL.
const ProofKey *visitor_proven_key(const Visitor *visitor);
// For how long they have had no stream; 0 with one.
int64_t visitor_away_ms(const Visitor *visitor);
// The caller owns the JSON.
json_t *visitor_describe(const Visitor *visitor);
// Takes the place of any earlier stream. What came while there was none is not kept.
void visitor_attach_stream(Visitor *visitor, Request *request);
// False if the visitor may not send so much just now.
bool visitor_spend(Visitor *visitor, size_t bytes);
void visitor_relay(Visitor *visitor, uint32_t request, const ProtobufCMessage *body);
// Answers the request, in time, with the review of that seat.
void visitor_ask_for_review(Visitor *visitor, const char *match, int seat, Request *request);

// The game of that match if it is the one at which the visitor waits for players, or else NULL.
const char *visitor_awaited_game(const Visitor *visitor, const char *match);
int visitor_count_bots(const Visitor *visitor);
// `bot` must be a built-in's name.
bool visitor_start_bot(Visitor *visitor, const char *bot, const char *match, GError **error);
// With `match` NULL, all of them.
void visitor_dismiss_bots(Visitor *visitor, const char *match);
