#include "bot/arena/runner/throttle.h"

#include "bot/arena/runner/limits.h"
#include "common/process/machine.h"

Throttle throttle_start(void) {
    return (Throttle){.most_programs = machine_most_programs(),
                      .most_games = MAX_JOBS * QUICK_PROGRAMS_FOR_EACH_JOB};
}

void throttle_clear(Throttle *throttle) {
    g_queue_clear_full(&throttle->postponed, running_job_free);
}

bool throttle_allows(const Throttle *throttle, int running, int seat_count) {
    return running == 0 || (running < throttle->most_games &&
                            (running + 1) * seat_count <= throttle->most_programs);
}

void throttle_count_success(Throttle *throttle, int64_t took_ms) {
    throttle->was_quick = took_ms < QUICK_GAME_MS;
    if (++throttle->successes < GAMES_BEFORE_SPEEDING_UP)
        return;
    throttle->successes = 0;
    throttle->most_games = MIN(throttle->most_games + 1, MAX_JOBS * QUICK_PROGRAMS_FOR_EACH_JOB);
}

bool throttle_postpone(Throttle *throttle, const RunningJob *failed, int running) {
    throttle->successes = 0;
    throttle->most_games = CLAMP(running / 2, 1, throttle->most_games);
    int failures_alone = failed->failures_alone + failed->is_alone;
    if (failures_alone == MAX_FAILURES_ALONE)
        return false;
    RunningJob *again = running_job_new(&failed->job);
    again->failures_alone = failures_alone;
    g_queue_push_tail(&throttle->postponed, again);
    return true;
}

RunningJob *throttle_take_postponed(Throttle *throttle, int running) {
    const RunningJob *next = g_queue_peek_head(&throttle->postponed);
    bool may_start = next && throttle_allows(throttle, running, next->job.seat_count);
    return may_start ? g_queue_pop_head(&throttle->postponed) : NULL;
}
