#include "bot/arena/league/close/own_worker.h"

Child *own_worker_start(const LeagueBase *base, const char *program, GError **error) {
    g_autoptr(GUri) queue = g_uri_parse(base->queue, G_URI_FLAGS_HAS_PASSWORD, error);
    if (!queue)
        return NULL;
    // As an argument, the password would show in `ps`.
    g_autofree char *url = g_uri_join_with_user(
        G_URI_FLAGS_HAS_PASSWORD, g_uri_get_scheme(queue), g_uri_get_user(queue), "", NULL,
        g_uri_get_host(queue), g_uri_get_port(queue), g_uri_get_path(queue), NULL, NULL);
    g_auto(GStrv) environment = g_get_environ();
    if (g_uri_get_password(queue))
        environment =
            g_environ_setenv(environment, "REDISCLI_AUTH", g_uri_get_password(queue), true);
    g_autofree char *jobs = g_strdup_printf("--jobs=%d", base->jobs);
    const char *arguments[] = {
        program, "worker", "--queue", url, jobs, base->no_tls ? "--no-tls" : NULL, NULL};
    ChildOptions options = {.arguments = arguments,
                            .environment = (const char *const *)environment};
    return child_start(NULL, &options, error);
}
