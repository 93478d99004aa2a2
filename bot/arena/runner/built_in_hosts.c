#include "bot/arena/runner/built_in_hosts.h"

#include <unistd.h>

#include "bot/arena/runner/limits.h"
#include "common/base/child.h"

struct BuiltInHost {
    BuiltInHosts *hosts;
    char *name;
    Child *process;
    struct event *greeting;
    int games, most_games; // no room until the process has logged in
};

struct BuiltInHosts {
    const BuiltInHostHandlers *handlers;
    void *context;
    int count;
    BuiltInHost all[];
};

static void on_greeting(evutil_socket_t descriptor, short what G_GNUC_UNUSED, void *context) {
    BuiltInHost *host = context;
    char first;
    if (read(descriptor, &first, 1) != 1)
        return; // it has ended, which on_exited tells
    host->most_games = 1;
    host->hosts->handlers->room(host->hosts->context);
}

static void on_exited(Child *child G_GNUC_UNUSED, int wait_status, void *context) {
    const BuiltInHost *host = context;
    g_autofree char *status = child_describe_status(wait_status);
    g_autofree char *why = g_strconcat("The process of the built-in bots ", status, ".", NULL);
    host->hosts->handlers->failed(host->hosts->context, why);
}

static bool start_host(BuiltInHost *host, struct event_base *loop, const Link *link,
                       GError **error) {
    g_autofree char *program = child_find_program("parlor-bot", error);
    if (!program)
        return false;
    g_auto(GStrv) environment = link_child_environment(link);
    const char *arguments[] = {program,         "--server",      link_address(link),
                               "--name",        host->name,      "--by-label",
                               "--orders-from", link_name(link), NULL};
    ChildOptions options = {.arguments = arguments,
                            .environment = (const char *const *)environment,
                            .pipe_output = true,
                            .exited = on_exited,
                            .context = host};
    host->process = child_start(loop, &options, error);
    if (!host->process)
        return false;
    host->greeting = event_new(loop, child_output(host->process), EV_READ, on_greeting, host);
    event_add(host->greeting, NULL);
    return true;
}

BuiltInHosts *built_in_hosts_start(struct event_base *loop, const Link *link, int count,
                                   const BuiltInHostHandlers *handlers, void *context,
                                   GError **error) {
    BuiltInHosts *hosts = g_malloc0(sizeof *hosts + (size_t)count * sizeof(BuiltInHost));
    *hosts = (BuiltInHosts){.handlers = handlers, .context = context};
    while (hosts->count < count) {
        BuiltInHost *host = &hosts->all[hosts->count++];
        *host =
            (BuiltInHost){.hosts = hosts, .name = g_strdup_printf("built-ins %d", hosts->count)};
        if (!start_host(host, loop, link, error)) {
            built_in_hosts_free(hosts);
            return NULL;
        }
    }
    return hosts;
}

void built_in_hosts_free(BuiltInHosts *hosts) {
    for (BuiltInHost *host = hosts->all; host < hosts->all + hosts->count; host++) {
        g_clear_pointer(&host->greeting, event_free);
        g_clear_pointer(&host->process, child_free);
        g_free(host->name);
    }
    g_free(hosts);
}

BuiltInHost *built_in_hosts_find_room(const BuiltInHosts *hosts, bool paced) {
    const BuiltInHost *best = NULL;
    for (const BuiltInHost *host = hosts->all; host < hosts->all + hosts->count; host++) {
        bool has_room = host->games < host->most_games && !(paced && host->games > 0);
        if (has_room && (!best || host->games < best->games))
            best = host;
    }
    return (BuiltInHost *)best;
}

const char *built_in_host_name(const BuiltInHost *host) {
    return host->name;
}

void built_in_host_begin_game(BuiltInHost *host) {
    host->games++;
}

// Quick games gain from sharing each read and write. Slow ones gain nothing, and would all end
// together: with no progress to show before that, and much to lose by an interruption.
void built_in_host_end_game(BuiltInHost *host, int64_t took_ms) {
    host->games--;
    host->most_games += took_ms < BUILT_IN_HOST_GAME_MS ? 1 : -1;
    host->most_games = CLAMP(host->most_games, 1, MAX_BUILT_IN_HOST_GAMES);
}
