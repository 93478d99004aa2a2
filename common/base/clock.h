// Time for clocks and timers. libevent's own clock is too coarse to charge a player by.
#pragma once

#include <event2/event.h>
#include <glib.h>
#include <stdint.h>

static inline int64_t clock_now_ms(void) {
    return g_get_monotonic_time() / 1000;
}

// Arms or re-arms a timer; a delay in the past fires on the loop's next pass.
static inline void clock_arm(struct event *timer, int64_t delay_ms) {
    delay_ms = MAX(delay_ms, 0);
    struct timeval delay = {.tv_sec = delay_ms / 1000, .tv_usec = delay_ms % 1000 * 1000};
    event_add(timer, &delay);
}
