#include "bot/arena/runner/throttle.h"

#include <glib.h>

#include "bot/arena/runner/limits.h"
#include "common/process/machine.h"

Throttle throttle_start(void) {
    return (Throttle){.most_programs = machine_most_programs(),
                      .most_games = MAX_JOBS * PROGRAMS_FOR_EACH_JOB};
}

bool throttle_allows(const Throttle *throttle, int running, int seat_count) {
    return running == 0 || (running < throttle->most_games &&
                            (running + 1) * seat_count <= throttle->most_programs);
}

void throttle_count_success(Throttle *throttle) {
    if (++throttle->successes < GAMES_BEFORE_SPEEDING_UP)
        return;
    throttle->successes = 0;
    throttle->most_games = MIN(throttle->most_games + 1, MAX_JOBS * PROGRAMS_FOR_EACH_JOB);
}

void throttle_count_failure(Throttle *throttle, int running) {
    throttle->successes = 0;
    throttle->most_games = CLAMP(running / 2, 1, throttle->most_games);
}
