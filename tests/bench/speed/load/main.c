// Puts a server on loopback under load, and prints what that cost the server as JSON.
#include <stdio.h>
#include <time.h>

#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/cli/command_line.h"
#include "tests/bench/speed/load/load.h"

enum {
    RUSH_POLL_MS = 20
};

static Load load = {.plan = {.matches = 200,
                             .per_connection = 1,
                             .rounds = 1000,
                             .warm_up_ms = 500,
                             .measure_ms = 2000}};

#define NUMBER(name, field, help)                                                                  \
    { name, OPTION_NUMBER, &load.plan.field, "N", help, 1, G_MAXINT }

static const Option options[] = {
    NUMBER("port", port, "the server's port"),
    NUMBER("pid", server_pid, "the server's process"),
    NUMBER("matches", matches, "matches of rps at once"),
    NUMBER("per-connection", per_connection, "matches on each connection"),
    NUMBER("rounds", rounds, "rounds in a match"),
    NUMBER("sheep", sheep, "play one paced map with this many sheep instead"),
    NUMBER("spectators", spectators, "who watch those sheep"),
    NUMBER("warm-up-ms", warm_up_ms, "before measuring"),
    NUMBER("measure-ms", measure_ms, "how long to measure"),
    NUMBER("until-finished", until_finished, "measure until this many matches have ended"),
    NUMBER("logins", logins, "measure while this many more log in at once"),
    {"tls", OPTION_FLAG, &load.plan.tls, .help = "encrypt every connection"},
    {"paced", OPTION_FLAG, &load.plan.paced, .help = "each seat moves once a second"},
    {0},
};

static void take_input(Peer *peer) {
    GString *input = peer->input;
    size_t used = load.dialect->take(peer, (const uint8_t *)input->str, input->len);
    g_string_erase(input, 0, (gssize)used);
    if (!load.plan.paced)
        peer_flush(peer);
}

static void on_readable(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                        void *peer) {
    peer_receive(peer);
    take_input(peer);
}

// Spreads the moves evenly over each second, a match's two seats half a second apart.
static void send_paced_moves(gint64 now) {
    static gint64 slot;
    gint64 due = now * load.peer_count / G_USEC_PER_SEC;
    for (slot = MAX(slot, due - load.peer_count); slot < due; slot++) {
        int place = (int)(slot % load.peer_count), pairs = load.peer_count / 2;
        peer_flush(&load.peers[place % pairs * 2 + place / pairs]);
    }
}

static void on_beat(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                    void *data G_GNUC_UNUSED) {
    if (load.plan.paced)
        send_paced_moves(g_get_monotonic_time());
}

static void open_peers(void) {
    const Plan *plan = &load.plan;
    int pairs = (plan->matches + plan->per_connection - 1) / plan->per_connection;
    load.peer_count = plan->sheep ? plan->sheep + plan->spectators : 2 * pairs;
    load.peers = g_new(Peer, (size_t)load.peer_count);
    for (Peer *peer = load.peers; peer < load.peers + load.peer_count; peer++) {
        *peer = (Peer){&load, (int)(peer - load.peers), .input = g_string_new(""),
                       .output = g_string_new("")};
        load.dialect->open(peer);
        peer->readable =
            event_new(load.loop, peer->socket, EV_READ | EV_PERSIST, on_readable, peer);
        event_add(peer->readable, NULL);
    }
    for (Peer *peer = load.peers; peer < load.peers + load.peer_count; peer++) {
        if (peer->input->len > 0)
            take_input(peer);
        if (!plan->paced)
            peer_flush(peer);
    }
}

static double server_cpu_seconds(void) {
    clockid_t clock = 0;
    struct timespec time;
    if (clock_getcpuclockid(load.plan.server_pid, &clock) != 0 || clock_gettime(clock, &time) != 0)
        load_fail("the server's process is gone");
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static long server_resident_bytes(void) {
    g_autofree char *path = g_strdup_printf("/proc/%d/status", load.plan.server_pid);
    g_autofree char *status = NULL;
    if (!g_file_get_contents(path, &status, NULL, NULL))
        load_fail("the server's process is gone");
    return 1024 * strtol(strstr(status, "VmRSS:") + strlen("VmRSS:"), NULL, 10);
}

static void run_for(int milliseconds, int matches) {
    int64_t end = clock_now_ms() + milliseconds;
    while (matches ? load.finished < matches : clock_now_ms() < end)
        event_base_loop(load.loop, EVLOOP_ONCE);
}

static int compare_latencies(const void *one, const void *other) {
    return (*(const gint64 *)one > *(const gint64 *)other) -
           (*(const gint64 *)one < *(const gint64 *)other);
}

static double latency_ms_at(double share) {
    GArray *all = load.latencies;
    g_array_sort(all, compare_latencies);
    return all->len
               ? (double)g_array_index(all, gint64, MIN((guint)(all->len * share), all->len - 1)) /
                     1000
               : 0;
}

static void measure(void) {
    long idle_bytes = server_resident_bytes();
    open_peers();
    run_for(load.plan.warm_up_ms, 0);
    load.reveals = 0;
    g_array_set_size(load.latencies, 0);
    double cpu_before = server_cpu_seconds();
    int64_t began = clock_now_ms();
    for (pid_t rush = load.plan.logins ? rush_start(&load) : 0; rush && !rush_has_ended(rush);)
        run_for(RUSH_POLL_MS, 0);
    run_for(load.plan.measure_ms, load.plan.until_finished);
    printf("{\"reveals\": %" G_GINT64_FORMAT ", \"cpu_seconds\": %f, \"seconds\": %f, ",
           load.reveals, server_cpu_seconds() - cpu_before,
           (double)(clock_now_ms() - began) / 1000);
    printf("\"idle_bytes\": %ld, \"bytes\": %ld, \"p99_ms\": %f, \"max_ms\": %f}\n", idle_bytes,
           server_resident_bytes(), latency_ms_at(0.99), latency_ms_at(1));
}

static bool run(char **arguments, GError **error) {
    const Dialect *const dialects[] = {&parlor_dialect, &relay_dialect, &colyseus_dialect};
    for (size_t i = 0; i < G_N_ELEMENTS(dialects); i++)
        if (g_str_equal(arguments[0], dialects[i]->name))
            load.dialect = dialects[i];
    if (!load.dialect)
        return error_usage(error, "There is no dialect called '%s'.", arguments[0]);
    struct event_config *config = event_config_new();
    event_config_set_flag(config, load.plan.paced ? EVENT_BASE_FLAG_PRECISE_TIMER : 0);
    load.loop = event_base_new_with_config(config);
    event_config_free(config);
    load.latencies = g_array_new(false, false, sizeof(gint64));
    event_add(event_new(load.loop, -1, EV_PERSIST, on_beat, NULL),
              &(struct timeval){.tv_usec = load.plan.paced ? 1000 : 50000});
    measure();
    return true;
}

int main(int argc G_GNUC_UNUSED, char **argv) {
    const Command command = {.arguments = "parlor|relay|colyseus",
                             .min_arguments = 1,
                             .max_arguments = 1,
                             .options = options,
                             .run = run};
    const Program program = {.name = "load",
                             .summary = "measure a server under load",
                             .description = "`make bench` runs it.",
                             .commands = (const Command *const[]){&command, NULL}};
    return command_line_run(&program, argv);
}
