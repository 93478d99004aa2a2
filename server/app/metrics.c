#include "server/app/metrics.h"

#include <inttypes.h>

#include "common/http/https_redirect.h"

struct Metrics {
    Http *http;
};

static void reply(Request *request, Status status, GString *text) {
    g_autoptr(GBytes) body = g_string_free_to_bytes(text);
    request_answer(request, status, "text/plain; version=0.0.4; charset=utf-8", body);
}

static void serve_health(const Server *server, Request *request) {
    bool paused = server_status(server).paused;
    reply(request, paused ? STATUS_UNAVAILABLE : STATUS_OK,
          g_string_new(paused ? "paused: the store cannot be written\n" : "ok\n"));
}

static void serve_metrics(const Server *server, Request *request) {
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
    GString *text = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        g_string_append_printf(text,
                               "# HELP parlor_%s %s\n# TYPE parlor_%s %s\nparlor_%s %" PRIu64 "\n",
                               rows[i].name, rows[i].help, rows[i].name,
                               g_str_has_suffix(rows[i].name, "_total") ? "counter" : "gauge",
                               rows[i].name, rows[i].value);
    reply(request, STATUS_OK, text);
}

static void on_request(void *server, Request *request) {
    if (https_redirect(request))
        return;
    if (g_str_equal(request_path(request), "/healthz"))
        serve_health(server, request);
    else if (g_str_equal(request_path(request), "/metrics"))
        serve_metrics(server, request);
    else
        reply(request, STATUS_NOT_FOUND, g_string_new("There are /healthz and /metrics.\n"));
}

Metrics *metrics_new(Server *server, int socket) {
    static const HttpLimits limits = {HTTP_CONNECTIONS, HTTP_CONNECTIONS_PER_ADDRESS,
                                      HTTP_TIMEOUT_SECONDS * 1000, .body_bytes = 0};
    const ServerContext *context = server_context(server);
    HttpOptions options = {&limits, context->options.tls, .allows_head = true};
    Metrics *metrics = g_new(Metrics, 1);
    metrics->http = http_new(context->loop, socket, &options, on_request, server);
    return metrics;
}

void metrics_free(Metrics *metrics) {
    http_free(metrics->http);
    g_free(metrics);
}
