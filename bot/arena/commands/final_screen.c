#include "bot/arena/commands/final_screen.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "common/base/child.h"

struct FinalScreen {
    const FinalScreenHandlers *handlers;
    void *context;
    GPid process;
    int keys;
    struct event *reading;
    bool has_closed;
};

static void on_readable(evutil_socket_t descriptor, short what G_GNUC_UNUSED, void *context) {
    FinalScreen *screen = context;
    char byte;
    screen->has_closed = read(descriptor, &byte, 1) != 1;
    if (screen->has_closed) {
        event_del(screen->reading);
        screen->handlers->closed(screen->context);
    } else if (byte == '\n') {
        screen->handlers->start_pressed(screen->context);
    }
}

// Not the SIGTERM with which we close it, so that it can say what has happened.
static void end_with_parent(void *unused G_GNUC_UNUSED) {
    prctl(PR_SET_PDEATHSIG, SIGHUP);
}

// Not a Child, which would leave our process group and with it the terminal.
static bool spawn(FinalScreen *screen, const Link *link, const char *tournament, int keys,
                  GError **error) {
    g_autofree char *program = child_find_program("parlor", error);
    g_auto(GStrv) environment = link_child_environment(link);
    const char *arguments[] = {program, "--server", link_address(link), "stage", tournament, NULL};
    return program &&
           g_spawn_async_with_pipes_and_fds(
               NULL, arguments, (const char *const *)environment,
               G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CHILD_INHERITS_STDIN, end_with_parent, NULL, -1,
               -1, -1, &keys, (const int[]){3}, 1, &screen->process, NULL, NULL, NULL, error);
}

FinalScreen *final_screen_open(struct event_base *loop, const Link *link, const char *tournament,
                               const FinalScreenHandlers *handlers, void *context, GError **error) {
    int keys[2] = {-1, -1};
    FinalScreen *screen = g_new(FinalScreen, 1);
    *screen = (FinalScreen){.handlers = handlers, .context = context};
    bool started = g_unix_open_pipe(keys, FD_CLOEXEC, error) &&
                   spawn(screen, link, tournament, keys[1], error);
    close(keys[1]);
    screen->keys = keys[0];
    if (!started) {
        final_screen_close(screen);
        return NULL;
    }
    screen->reading = event_new(loop, screen->keys, EV_READ | EV_PERSIST, on_readable, screen);
    event_add(screen->reading, NULL);
    return screen;
}

bool final_screen_close(FinalScreen *screen) {
    int status = 0;
    g_clear_pointer(&screen->reading, event_free);
    if (screen->process && !screen->has_closed)
        kill(screen->process, SIGTERM);
    if (screen->process)
        waitpid(screen->process, &status, 0);
    bool sound = !screen->has_closed || status == 0;
    close(screen->keys);
    g_free(screen);
    return sound;
}
