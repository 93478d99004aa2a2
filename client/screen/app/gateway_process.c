#include "client/screen/app/gateway_process.h"

#include <event2/buffer.h>

static void on_output(evutil_socket_t descriptor, short what G_GNUC_UNUSED, void *context) {
    GatewayProcess *gateway = context;
    if (evbuffer_read(gateway->output, descriptor, -1) <= 0)
        event_del(gateway->readable);
    for (char *line; (line = evbuffer_readln(gateway->output, NULL, EVBUFFER_EOL_LF)); free(line)) {
        const char *url = strstr(line, "http");
        if (url && !gateway->url)
            gateway->url = g_strndup(url, strcspn(url, " "));
    }
}

static void on_exited(Child *child G_GNUC_UNUSED, int wait_status, void *context) {
    GatewayProcess *gateway = context;
    char *line = stderr_tail_line(gateway->errors);
    gateway->failure = line ? line : child_describe_status(wait_status);
}

GatewayProcess *gateway_process_start(struct event_base *loop, const char *server, bool no_tls) {
    GatewayProcess *gateway = g_new0(GatewayProcess, 1);
    g_autoptr(GError) error = NULL;
    g_autofree char *program = child_find_program("parlor", &error);
    ChildOptions options = {.arguments =
                                (const char *[]){program, "--server", server, "web", "--lan",
                                                 no_tls ? "--no-tls" : NULL, NULL},
                            .pipe_output = true,
                            .pipe_errors = true,
                            .exited = on_exited,
                            .context = gateway};
    gateway->child = program ? child_start(loop, &options, &error) : NULL;
    if (!gateway->child) {
        gateway->failure = g_strdup(error->message);
        return gateway;
    }
    gateway->errors = stderr_tail_new(loop, gateway->child);
    gateway->output = evbuffer_new();
    gateway->readable =
        event_new(loop, child_output(gateway->child), EV_READ | EV_PERSIST, on_output, gateway);
    event_add(gateway->readable, NULL);
    return gateway;
}

void gateway_process_free(GatewayProcess *gateway) {
    stderr_tail_free(gateway->errors);
    g_clear_pointer(&gateway->readable, event_free);
    g_clear_pointer(&gateway->output, evbuffer_free);
    g_clear_pointer(&gateway->child, child_free);
    g_free(gateway->url);
    g_free(gateway->failure);
    g_free(gateway);
}
