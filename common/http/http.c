#include "common/http/http.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/http.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>

#include "common/base/clock.h"
#include "common/http/address_counts.h"
#include "common/http/http_private.h"
#include "common/net/listener.h"

static void forget_arrived(Request *request) {
    request->http->arriving_bytes -= request->arriving_bytes;
    request->arriving_bytes = 0;
}

static void request_free(void *pointer) {
    Request *request = pointer;
    forget_arrived(request);
    if (request->peer)
        address_counts_add(request->http->by_address, request->peer, -1);
    g_clear_pointer(&request->first_byte, event_free);
    g_clear_pointer(&request->relay, tls_relay_free);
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
    request->connection = NULL;
    // A relay has the last answer still to deliver, until the deadline.
    if (!request->relay || request->cut_off || !evtimer_pending(request->deadline, NULL))
        g_hash_table_remove(request->http->requests, request->socket);
}

static void hang_up(void *context) {
    Request *request = context;
    request->cut_off = true;
    if (request->connection)
        evhttp_connection_free(request->connection);
    else
        g_hash_table_remove(request->http->requests, request->socket);
}

static void on_first_byte(evutil_socket_t socket, short what G_GNUC_UNUSED, void *context) {
    Request *request = context;
    g_clear_pointer(&request->first_byte, event_free);
    char first = 0;
    recv(socket, &first, 1, MSG_PEEK);
    if (first == TLS_FIRST_BYTES[0]) {
        Http *http = request->http;
        request->relay = tls_relay_new(http->loop, socket, &http->tls, hang_up, request);
        if (!request->relay) {
            hang_up(request);
            return;
        }
    }
    bufferevent_enable(request->socket, EV_READ);
}

static void begin(Request *request) {
    Http *http = request->http;
    int socket = bufferevent_getfd(request->socket);
    request->is_loopback = address_peer_is_loopback(socket);
    clock_arm(request->deadline, http->limits->request_ms);
    if (!http->tls.identity)
        return;
    bufferevent_disable(request->socket, EV_READ | EV_WRITE);
    request->first_byte = event_new(http->loop, socket, EV_READ, on_first_byte, request);
    event_add(request->first_byte, NULL);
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
        hang_up(request);
    else
        begin(request);
}

static void on_deadline(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                        void *context) {
    Request *request = context;
    if (request->peer)
        hang_up(request);
    else
        adopt(request);
}

// While it answers, evhttp goes on reading, and keeps whatever comes. It also takes a whole body
// before anybody can look at its token.
static void on_input(struct evbuffer *input, const struct evbuffer_cb_info *change, void *context) {
    Request *request = context;
    int most = 2 * MAX_HEADER_BYTES + request->http->limits->body_bytes;
    request->arriving_bytes += change->n_added;
    request->http->arriving_bytes += change->n_added;
    bool is_crowding = request->http->arriving_bytes > MAX_ARRIVING_BYTES &&
                       request->arriving_bytes > SMALL_REQUEST_BYTES;
    if (evbuffer_get_length(input) > (size_t)most || is_crowding)
        request_cut_off(request);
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
    forget_arrived(request);
    http->handler(http->context, request);
}

// Accepted sockets inherit these.
static void tune(int socket) {
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &(int){UNACKNOWLEDGED_MS}, sizeof(int));
    setsockopt(socket, SOL_SOCKET, SO_SNDBUF, &(int){SOCKET_BUFFER_BYTES}, sizeof(int));
}

Http *http_new(struct event_base *loop, int socket, const HttpOptions *options,
               void (*handler)(void *context, Request *request), void *context) {
    Http *http = g_new(Http, 1);
    *http = (Http){.loop = loop,
                   .server = evhttp_new(loop),
                   .limits = options->limits,
                   .tls = {options->identity, handshake_queue_new(loop), NULL},
                   .handler = handler,
                   .context = context,
                   .requests = g_hash_table_new_full(NULL, NULL, NULL, request_free),
                   .by_address = address_counts_new()};
    evhttp_set_allowed_methods(http->server, EVHTTP_REQ_GET | EVHTTP_REQ_POST |
                                                 (options->allows_head ? EVHTTP_REQ_HEAD : 0));
    evhttp_set_max_headers_size(http->server, MAX_HEADER_BYTES);
    evhttp_set_max_body_size(http->server, http->limits->body_bytes);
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
    handshake_queue_free(http->tls.handshakes);
    g_free(http);
}
