#include "bot/arena/lanes.h"

#include <unistd.h>

#include "bot/arena/limits.h"
#include "common/base/child.h"

struct Lane {
    Lanes *lanes;
    char *name;
    Child *process;
    struct event *greeting;
    int games, most_games; // no room until the process has logged in
};

struct Lanes {
    const LaneHandlers *handlers;
    void *context;
    int count;
    Lane all[];
};

static void on_greeting(evutil_socket_t descriptor, short what G_GNUC_UNUSED, void *context) {
    Lane *lane = context;
    char first;
    if (read(descriptor, &first, 1) != 1)
        return; // it has ended, which on_exited tells
    lane->most_games = 1;
    lane->lanes->handlers->room(lane->lanes->context);
}

static void on_exited(Child *child G_GNUC_UNUSED, int wait_status, void *context) {
    const Lane *lane = context;
    g_autofree char *status = child_describe_status(wait_status);
    g_autofree char *why = g_strconcat("The process of the built-in bots ", status, ".", NULL);
    lane->lanes->handlers->failed(lane->lanes->context, why);
}

static bool start_lane(Lane *lane, struct event_base *loop, const Link *link, GError **error) {
    g_autofree char *program = child_find_program("parlor-bot", error);
    if (!program)
        return false;
    g_auto(GStrv) environment = link_child_environment(link);
    const char *arguments[] = {program,         "--server",      link_address(link),
                               "--name",        lane->name,      "--by-label",
                               "--orders-from", link_name(link), NULL};
    ChildOptions options = {.arguments = arguments,
                            .environment = (const char *const *)environment,
                            .pipe_output = true,
                            .exited = on_exited,
                            .context = lane};
    lane->process = child_start(loop, &options, error);
    if (!lane->process)
        return false;
    lane->greeting = event_new(loop, child_output(lane->process), EV_READ, on_greeting, lane);
    event_add(lane->greeting, NULL);
    return true;
}

Lanes *lanes_start(struct event_base *loop, const Link *link, int count,
                   const LaneHandlers *handlers, void *context, GError **error) {
    Lanes *lanes = g_malloc0(sizeof *lanes + (size_t)count * sizeof(Lane));
    *lanes = (Lanes){.handlers = handlers, .context = context};
    while (lanes->count < count) {
        Lane *lane = &lanes->all[lanes->count++];
        *lane = (Lane){.lanes = lanes, .name = g_strdup_printf("lane %d", lanes->count)};
        if (!start_lane(lane, loop, link, error)) {
            lanes_free(lanes);
            return NULL;
        }
    }
    return lanes;
}

void lanes_free(Lanes *lanes) {
    for (Lane *lane = lanes->all; lane < lanes->all + lanes->count; lane++) {
        g_clear_pointer(&lane->greeting, event_free);
        g_clear_pointer(&lane->process, child_free);
        g_free(lane->name);
    }
    g_free(lanes);
}

Lane *lanes_find_room(const Lanes *lanes, bool paced) {
    const Lane *best = NULL;
    for (const Lane *lane = lanes->all; lane < lanes->all + lanes->count; lane++) {
        bool has_room = lane->games < lane->most_games && !(paced && lane->games > 0);
        if (has_room && (!best || lane->games < best->games))
            best = lane;
    }
    return (Lane *)best;
}

const char *lane_name(const Lane *lane) {
    return lane->name;
}

void lane_begin_game(Lane *lane) {
    lane->games++;
}

// Quick games gain from sharing each read and write. Slow ones gain nothing, and would all end
// together: with no progress to show before that, and much to lose by an interruption.
void lane_end_game(Lane *lane, int64_t took_ms) {
    lane->games--;
    lane->most_games += took_ms < LANE_GAME_MS ? 1 : -1;
    lane->most_games = CLAMP(lane->most_games, 1, MAX_LANE_GAMES);
}
