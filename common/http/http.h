// evhttp with what it lacks: HTTPS, deadlines, limits on connections, and streams that cannot pile
// up.
#pragma once

#include <event2/event.h>
#include <jansson.h>

#include "common/http/limits.h"
#include "common/tls/tls_identity.h"

typedef struct Http Http;
// Lives until it is answered, or until its `gone` handler is called.
typedef struct Request Request;

typedef enum {
    STATUS_OK = 200,
    STATUS_MOVED_FOR_NOW = 307,
    STATUS_BAD_REQUEST = 400,
    STATUS_UNAUTHORIZED = 401,
    STATUS_FORBIDDEN = 403,
    STATUS_NOT_FOUND = 404,
    STATUS_WRONG_METHOD = 405,
    STATUS_CONFLICT = 409,
    STATUS_TOO_LARGE = 413,
    STATUS_TOO_MANY = 429,
    STATUS_BAD_GATEWAY = 502,
    STATUS_UNAVAILABLE = 503,
    STATUS_NO_STORAGE = 507,
} Status;

// What these point to must outlive the server.
typedef struct {
    const HttpLimits *limits;
    const TlsIdentity *identity; // with one, the port speaks both HTTP and HTTPS
    bool allows_head;
} HttpOptions;

// The handler must answer, hold or stream each request. This takes over the listening socket.
Http *http_new(struct event_base *loop, int socket, const HttpOptions *options,
               void (*handler)(void *context, Request *request), void *context);
void http_free(Http *http);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Http, http_free)

bool request_is_post(const Request *request);
const char *request_path(const Request *request);
// The path and the query, as they came.
const char *request_target(const Request *request);
const char *request_peer(const Request *request);
bool request_is_tls(const Request *request);
// Whether it came plainly from another machine, to a server that has HTTPS.
bool request_needs_tls(const Request *request);
// Whether it crossed a network unencrypted, to us or to a proxy that says so.
bool request_is_exposed(const Request *request);
// NULL if it is absent.
const char *request_header(const Request *request, const char *name);
// The caller frees what these return; NULL if it is absent or malformed.
char *request_parameter(const Request *request, const char *name);
json_t *request_json(const Request *request);
GBytes *request_body(const Request *request);
size_t request_body_size(const Request *request);

// For the answer that follows. It replaces a standard header of that name.
void request_add_header(Request *request, const char *name, const char *value);
// The body is not copied, but referenced.
void request_answer(Request *request, Status status, const char *type, GBytes *body);
// Takes over the JSON.
void request_answer_json(Request *request, Status status, json_t *json);
// Answers {"code": CODE, "error": SENTENCE}.
void request_refuse(Request *request, Status status, const char *code, const char *sentence);

// Keeps the request to answer later. `gone` runs from the loop if the connection ends first.
void request_hold(Request *request, void (*gone)(void *context), void *context);
// Gives a held request this long from now, in place of the usual limit.
void request_allow_ms(Request *request, int wait_ms);
// Holds the request as a stream of server-sent events.
void request_start_stream(Request *request, void (*gone)(void *context), void *context);
// A stream with too much unread is cut off instead, and is soon `gone`.
void request_send_event(Request *request, GBytes *event);
void request_end_stream(Request *request);
