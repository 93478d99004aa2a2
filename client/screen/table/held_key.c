#include "client/screen/table/held_key.h"

#include "client/drawing/screen_drawing.h"
#include "common/base/clock.h"

enum {
    FIRST_REPEAT_MS = 750, // keyboards begin to repeat sooner than this
    REPEAT_MS = 110,       // they then repeat faster than this, and fingers tap slower
};

struct HeldKey {
    TapHandler on_tap;
    void *context;
    MoveText move; // the latest
    int64_t pressed_ms;
    bool is_held;
    struct event *doubtful_tap;
};

static void on_no_repeat(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                         void *data) {
    const HeldKey *key = data;
    key->on_tap(key->context, key->move);
}

HeldKey *held_key_new(struct event_base *loop, TapHandler on_tap, void *context) {
    HeldKey *key = g_new(HeldKey, 1);
    *key = (HeldKey){.on_tap = on_tap, .context = context};
    key->doubtful_tap = evtimer_new(loop, on_no_repeat, key);
    return key;
}

void held_key_free(HeldKey *key) {
    event_free(key->doubtful_tap);
    g_free(key);
}

// Returns the time since the press before, if that was of the same key.
static int64_t note_press(HeldKey *key, const char *move) {
    int64_t now = clock_now_ms();
    int64_t gap_ms = g_str_equal(move, key->move) ? now - key->pressed_ms : G_MAXINT64;
    g_strlcpy(key->move, move, sizeof key->move);
    key->pressed_ms = now;
    return gap_ms;
}

bool held_key_is_repeat(HeldKey *key, const char *move) {
    return note_press(key, move) < REPEAT_MS;
}

void held_key_filter(HeldKey *key, const char *move) {
    int64_t gap_ms = note_press(key, move);
    key->is_held = gap_ms < REPEAT_MS && (key->is_held || evtimer_pending(key->doubtful_tap, NULL));
    event_del(key->doubtful_tap);
    if (gap_ms > FIRST_REPEAT_MS)
        key->on_tap(key->context, move);
    else if (!key->is_held)
        clock_arm(key->doubtful_tap, REPEAT_MS);
}
