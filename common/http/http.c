#include "common/http/http.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/http.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>

#include "common/base/clock.h"
#include "common/http/address_counts.h"
#include "common/net/listener.h"

struct Http {
    struct event_base *loop;
    struct evhttp *server;
    const HttpLimits *limits;
    void (*handler)(void *context, Request *request);
    void *context;
    GHashTable *requests; // by bufferevent
    GHashTable *by_address;
};

// One for each connection, which carries one request at a time.
struct Request {
    Http *http;
    struct bufferevent *socket;
    struct evhttp_connection *connection; // NULL until it is adopted
    struct evhttp_request *current;
    struct evbuffer_cb_entry *input_watch;
    struct event *deadline;
    char *peer;
    bool cut_off;
    void (*gone)(void *context);
    void *gone_context;
};

static const char *const ANSWER_HEADERS[][2] = {
    {"Content-Security-Policy",
     "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

static void request_free(void *pointer) {
    Request *request = pointer;
    if (request->peer)
        address_counts_add(request->http->by_address, request->peer, -1);
    evbuffer_remove_cb_entry(bufferevent_get_input(request->socket), request->input_watch);
    bufferevent_decref(request->socket);
    event_free(request->deadline);
    g_free(request->peer);
    g_free(request);
}

static void on_closed(struct evhttp_connection *connection G_GNUC_UNUSED, void *context) {
    Request *request = context;
    // After a failure, evhttp parts an unanswered request from its connection and leaves it to us.
    if (request->current && !evhttp_request_get_connection(request->current))
        evhttp_request_free(request->current);
    if (request->gone)
        request->gone(request->gone_context);
    g_hash_table_remove(request->http->requests, request->socket);
}

static void cut_off(Request *request) {
    request->cut_off = true;
    event_active(request->deadline, EV_TIMEOUT, 0);
}

// evhttp 2.1 tells of a new connection only by asking for its bufferevent, whose callbacks it then
// gives the connection as their argument.
static void adopt(Request *request) {
    Http *http = request->http;
    bufferevent_getcb(request->socket, NULL, NULL, NULL, (void **)&request->connection);
    if (!request->connection) {
        g_hash_table_remove(http->requests, request->socket);
        return;
    }
    char *peer = NULL;
    ev_uint16_t port = 0;
    evhttp_connection_get_peer(request->connection, &peer, &port);
    evhttp_connection_set_closecb(request->connection, on_closed, request);
    request->peer = g_strdup(peer);
    address_counts_add(http->by_address, peer, 1);
    if (g_hash_table_size(http->requests) > (guint)http->limits->connections ||
        address_counts_get(http->by_address, peer) > http->limits->connections_per_address)
        evhttp_connection_free(request->connection);
    else
        clock_arm(request->deadline, http->limits->request_ms);
}

static void on_deadline(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                        void *context) {
    Request *request = context;
    if (request->connection)
        evhttp_connection_free(request->connection);
    else
        adopt(request);
}

// While it answers, evhttp goes on reading, and keeps whatever comes.
static void on_input(struct evbuffer *input, const struct evbuffer_cb_info *change G_GNUC_UNUSED,
                     void *context) {
    Request *request = context;
    int most = 2 * MAX_HEADER_BYTES + request->http->limits->body_bytes;
    if (evbuffer_get_length(input) > (size_t)most)
        cut_off(request);
}

static struct bufferevent *on_accepted(struct event_base *loop, void *context) {
    Request *request = g_new0(Request, 1);
    request->http = context;
    request->socket = bufferevent_socket_new(loop, -1, BEV_OPT_CLOSE_ON_FREE);
    bufferevent_incref(request->socket);
    request->input_watch =
        evbuffer_add_cb(bufferevent_get_input(request->socket), on_input, request);
    request->deadline = evtimer_new(loop, on_deadline, request);
    event_active(request->deadline, EV_TIMEOUT, 0);
    g_hash_table_insert(request->http->requests, request->socket, request);
    return request->socket;
}

static void on_request(struct evhttp_request *current, void *context) {
    Http *http = context;
    Request *request = g_hash_table_lookup(
        http->requests, evhttp_connection_get_bufferevent(evhttp_request_get_connection(current)));
    request->current = current;
    http->handler(http->context, request);
}

// Accepted sockets inherit these.
static void tune(int socket) {
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &(int){UNACKNOWLEDGED_MS}, sizeof(int));
    setsockopt(socket, SOL_SOCKET, SO_SNDBUF, &(int){SOCKET_BUFFER_BYTES}, sizeof(int));
}

Http *http_new(struct event_base *loop, int socket, const HttpLimits *limits,
               void (*handler)(void *context, Request *request), void *context) {
    Http *http = g_new(Http, 1);
    *http = (Http){.loop = loop,
                   .server = evhttp_new(loop),
                   .limits = limits,
                   .handler = handler,
                   .context = context,
                   .requests = g_hash_table_new_full(NULL, NULL, NULL, request_free),
                   .by_address = address_counts_new()};
    evhttp_set_allowed_methods(http->server, EVHTTP_REQ_GET | EVHTTP_REQ_POST);
    evhttp_set_max_headers_size(http->server, MAX_HEADER_BYTES);
    evhttp_set_max_body_size(http->server, limits->body_bytes);
    evhttp_set_bevcb(http->server, on_accepted, http);
    evhttp_set_gencb(http->server, on_request, http);
    tune(socket);
    struct evconnlistener *listener = evconnlistener_new(
        loop, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC, 0, socket);
    listener_rest_on_errors(listener);
    evhttp_bind_listener(http->server, listener);
    return http;
}

void http_free(Http *http) {
    if (!http)
        return;
    evhttp_free(http->server);
    g_hash_table_unref(http->requests);
    g_hash_table_unref(http->by_address);
    g_free(http);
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

static struct evkeyvalq *add_headers(const Request *request, const char *type) {
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request->current);
    evhttp_add_header(headers, "Content-Type", type);
    for (size_t i = 0; i < G_N_ELEMENTS(ANSWER_HEADERS); i++)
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
    clock_arm(request->deadline, request->cut_off ? 0 : request->http->limits->request_ms);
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
        cut_off(request);
    if (!request->cut_off)
        evhttp_send_reply_chunk(request->current, refer_to(request, event));
}

void request_end_stream(Request *request) {
    evhttp_send_reply_end(let_go(request));
}
