#include "bot/arena/final/stage.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "common/base/child.h"

struct Stage {
    const StageHandlers *handlers;
    void *context;
    GPid process;
    int orders, keys;
    struct event *reading;
    bool has_closed;
};

static void on_readable(evutil_socket_t descriptor, short what G_GNUC_UNUSED, void *context) {
    Stage *stage = context;
    char byte;
    stage->has_closed = read(descriptor, &byte, 1) != 1;
    if (stage->has_closed) {
        event_del(stage->reading);
        stage->handlers->closed(stage->context);
    } else if (byte == '\n') {
        stage->handlers->start_pressed(stage->context);
    }
}

static void end_with_parent(void *unused G_GNUC_UNUSED) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

// Not a Child, which would leave our process group and with it the terminal.
static bool spawn(Stage *stage, const Link *link, const int descriptors[2], GError **error) {
    g_autofree char *program = child_find_program("parlor", error);
    g_auto(GStrv) environment = link_child_environment(link);
    const char *arguments[] = {program, "--server", link_address(link), "stage", NULL};
    return program && g_spawn_async_with_pipes_and_fds(
                          NULL, arguments, (const char *const *)environment,
                          G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CHILD_INHERITS_STDIN, end_with_parent,
                          NULL, -1, -1, -1, descriptors, (const int[]){3, 4}, 2, &stage->process,
                          NULL, NULL, NULL, error);
}

Stage *stage_open(struct event_base *loop, const Link *link, const StageHandlers *handlers,
                  void *context, GError **error) {
    int orders[2] = {-1, -1}, keys[2] = {-1, -1};
    Stage *stage = g_new(Stage, 1);
    *stage = (Stage){.handlers = handlers, .context = context};
    bool started = g_unix_open_pipe(orders, FD_CLOEXEC, error) &&
                   g_unix_open_pipe(keys, FD_CLOEXEC, error) &&
                   spawn(stage, link, (const int[]){orders[0], keys[1]}, error);
    close(orders[0]);
    close(keys[1]);
    stage->orders = orders[1];
    stage->keys = keys[0];
    if (!started) {
        stage_close(stage);
        return NULL;
    }
    stage->reading = event_new(loop, stage->keys, EV_READ | EV_PERSIST, on_readable, stage);
    event_add(stage->reading, NULL);
    return stage;
}

bool stage_close(Stage *stage) {
    int status = 0;
    g_clear_pointer(&stage->reading, event_free);
    if (stage->process && !stage->has_closed)
        kill(stage->process, SIGTERM);
    if (stage->process)
        waitpid(stage->process, &status, 0);
    bool sound = !stage->has_closed || status == 0;
    close(stage->orders);
    close(stage->keys);
    g_free(stage);
    return sound;
}

void stage_send(Stage *stage, const json_t *order) {
    g_autofree char *line = json_dumps(order, JSON_COMPACT);
    dprintf(stage->orders, "%s\n", line); // if it has gone, the other pipe says so
}
