#include "server/app/metrics.h"

#include <event2/buffer.h>
#include <event2/http.h>
#include <inttypes.h>

#include "common/net/listener.h"

struct Metrics {
    Server *server;
    struct evhttp *http;
};

static void reply(struct evhttp_request *request, int status, const char *reason) {
    evhttp_add_header(evhttp_request_get_output_headers(request), "Content-Type",
                      "text/plain; version=0.0.4; charset=utf-8");
    evhttp_send_reply(request, status, reason, NULL);
}

static void on_health(struct evhttp_request *request, void *data) {
    bool paused = server_status(data).paused;
    evbuffer_add_printf(evhttp_request_get_output_buffer(request),
                        paused ? "paused: the store cannot be written\n" : "ok\n");
    reply(request, paused ? HTTP_SERVUNAVAIL : HTTP_OK, paused ? "Service Unavailable" : "OK");
}

static void on_metrics(struct evhttp_request *request, void *data) {
    const Server *server = data;
    ServerStatus status = server_status(server);
    const ServerCounters *counters = &server_context(server)->counters;
    const struct {
        const char *name, *help;
        uint64_t value;
    } rows[] = {
        {"connections", "Open connections.", status.connections},
        {"players", "Names that are logged in.", status.players},
        {"matches", "Unfinished matches.", status.matches},
        {"paused", "1 while the store cannot be written.", status.paused},
        {"stalled_bytes", "Output that clients have not read.", status.stalled_bytes},
        {"connections_total", "Connections accepted.", counters->connections},
        {"messages_total", "Messages from clients.", counters->messages},
        {"moves_total", "Moves accepted.", counters->moves},
        {"refusals_total", "Requests refused.", counters->refusals},
        {"matches_finished_total", "Matches played to their end.", counters->matches_finished},
        {"commits_total", "Commits to the store.", counters->commits},
        {"failed_commits_total", "Commits that failed.", counters->failed_commits},
        {"received_bytes_total", "Bytes from clients.", counters->bytes_received},
        {"queued_bytes_total", "Bytes queued for clients.", counters->bytes_queued},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        evbuffer_add_printf(evhttp_request_get_output_buffer(request),
                            "# HELP parlor_%s %s\n# TYPE parlor_%s %s\nparlor_%s %" PRIu64 "\n",
                            rows[i].name, rows[i].help, rows[i].name,
                            g_str_has_suffix(rows[i].name, "_total") ? "counter" : "gauge",
                            rows[i].name, rows[i].value);
    reply(request, HTTP_OK, "OK");
}

Metrics *metrics_new(Server *server, int socket) {
    Metrics *metrics = g_new(Metrics, 1);
    *metrics = (Metrics){server, evhttp_new(server_context(server)->loop)};
    evhttp_set_allowed_methods(metrics->http, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD);
    evhttp_set_max_headers_size(metrics->http, HTTP_HEADER_BYTES);
    evhttp_set_max_body_size(metrics->http, 0);
    evhttp_set_timeout(metrics->http, HTTP_TIMEOUT_SECONDS);
    evhttp_set_cb(metrics->http, "/healthz", on_health, server);
    evhttp_set_cb(metrics->http, "/metrics", on_metrics, server);
    struct evhttp_bound_socket *bound = evhttp_accept_socket_with_handle(metrics->http, socket);
    listener_rest_on_errors(evhttp_bound_socket_get_listener(bound));
    return metrics;
}

void metrics_free(Metrics *metrics) {
    evhttp_free(metrics->http);
    g_free(metrics);
}
