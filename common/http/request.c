// Reading a request, and answering it.
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/http.h>
#include <string.h>

#include "common/base/clock.h"
#include "common/http/http.h"
#include "common/http/http_private.h"

static const char *const ANSWER_HEADERS[][2] = {
    {"Content-Security-Policy",
     "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

void request_cut_off(Request *request) {
    request->cut_off = true;
    event_active(request->deadline, EV_TIMEOUT, 0);
}

bool request_is_post(const Request *request) {
    return evhttp_request_get_command(request->current) == EVHTTP_REQ_POST;
}

const char *request_path(const Request *request) {
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request->current));
    return path ? path : "";
}

const char *request_peer(const Request *request) {
    return request->peer;
}

const char *request_target(const Request *request) {
    return evhttp_request_get_uri(request->current);
}

bool request_is_tls(const Request *request) {
    return request->relay;
}

bool request_needs_tls(const Request *request) {
    return request->http->tls.identity && !request->relay && !request->is_loopback;
}

bool request_is_exposed(const Request *request) {
    return (!request->relay && !request->is_loopback) ||
           g_strcmp0(request_header(request, "X-Forwarded-Proto"), "http") == 0;
}

const char *request_header(const Request *request, const char *name) {
    return evhttp_find_header(evhttp_request_get_input_headers(request->current), name);
}

char *request_parameter(const Request *request, const char *name) {
    const char *query = evhttp_uri_get_query(evhttp_request_get_evhttp_uri(request->current));
    g_autoptr(GHashTable) parameters =
        query ? g_uri_parse_params(query, -1, "&", G_URI_PARAMS_NONE, NULL) : NULL;
    return parameters ? g_strdup(g_hash_table_lookup(parameters, name)) : NULL;
}

size_t request_body_size(const Request *request) {
    return evbuffer_get_length(evhttp_request_get_input_buffer(request->current));
}

GBytes *request_body(const Request *request) {
    return g_bytes_new(evbuffer_pullup(evhttp_request_get_input_buffer(request->current), -1),
                       request_body_size(request));
}

json_t *request_json(const Request *request) {
    const void *body = evbuffer_pullup(evhttp_request_get_input_buffer(request->current), -1);
    return body ? json_loadb(body, request_body_size(request), 0, NULL) : NULL;
}

static void release_bytes(const void *data G_GNUC_UNUSED, size_t size G_GNUC_UNUSED, void *bytes) {
    g_bytes_unref(bytes);
}

static struct evbuffer *refer_to(const Request *request, GBytes *bytes) {
    struct evbuffer *output = evhttp_request_get_output_buffer(request->current);
    evbuffer_add_reference(output, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                           release_bytes, g_bytes_ref(bytes));
    return output;
}

void request_add_header(Request *request, const char *name, const char *value) {
    evhttp_add_header(evhttp_request_get_output_headers(request->current), name, value);
}

static struct evkeyvalq *add_headers(const Request *request, const char *type) {
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request->current);
    evhttp_add_header(headers, "Content-Type", type);
    for (size_t i = 0; i < G_N_ELEMENTS(ANSWER_HEADERS); i++)
        if (!evhttp_find_header(headers, ANSWER_HEADERS[i][0]))
            evhttp_add_header(headers, ANSWER_HEADERS[i][0], ANSWER_HEADERS[i][1]);
    return headers;
}

// Hands the current request back to evhttp, which may close the connection at once.
static struct evhttp_request *let_go(Request *request) {
    request->gone = NULL;
    clock_arm(request->deadline, request->cut_off ? 0 : request->http->limits->request_ms);
    return g_steal_pointer(&request->current);
}

void request_answer(Request *request, Status status, const char *type, GBytes *body) {
    add_headers(request, type);
    refer_to(request, body);
    evhttp_send_reply(let_go(request), (int)status, NULL, NULL);
}

void request_answer_json(Request *request, Status status, json_t *json) {
    char *text = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    g_autoptr(GBytes) body = g_bytes_new_with_free_func(text, strlen(text), free, text);
    request_answer(request, status, "application/json", body);
}

void request_refuse(Request *request, Status status, const char *code, const char *sentence) {
    g_autofree char *valid = g_utf8_make_valid(sentence, -1);
    request_answer_json(request, status, json_pack("{ssss}", "code", code, "error", valid));
}

void request_hold(Request *request, void (*gone)(void *context), void *context) {
    request->gone = gone;
    request->gone_context = context;
    request_allow_ms(request, request->http->limits->request_ms);
}

void request_allow_ms(Request *request, int wait_ms) {
    clock_arm(request->deadline, request->cut_off ? 0 : wait_ms);
}

void request_start_stream(Request *request, void (*gone)(void *context), void *context) {
    request_hold(request, gone, context);
    if (!request->cut_off)
        event_del(request->deadline);
    struct evkeyvalq *headers = add_headers(request, "text/event-stream");
    evhttp_add_header(headers, "Connection", "close");
    evhttp_add_header(headers, "X-Accel-Buffering", "no");
    evhttp_send_reply_start(request->current, STATUS_OK, NULL);
    // Only a read notices at once that the browser has gone.
    bufferevent_enable(request->socket, EV_READ);
}

void request_send_event(Request *request, GBytes *event) {
    if (evbuffer_get_length(bufferevent_get_output(request->socket)) > MAX_STREAM_BACKLOG_BYTES)
        request_cut_off(request);
    if (!request->cut_off)
        evhttp_send_reply_chunk(request->current, refer_to(request, event));
}

void request_end_stream(Request *request) {
    evhttp_send_reply_end(let_go(request));
}
