// Hands out a contest's unplayed games as jobs, one at a time and when asked.
#pragma once

#include "bot/arena/contest/contest.h"

typedef struct Schedule Schedule;

typedef struct {
    size_t done, total;
} ScheduleProgress;

// With `stays_close`, no job is more than MAX_GAMES_AHEAD past the first unfinished one. The
// contest outlives the schedule.
Schedule *schedule_new(const Contest *contest, bool stays_close);
void schedule_free(Schedule *schedule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Schedule, schedule_free)

// The job that is next, with its matchup's index as its number. False if none is due before
// another has finished.
bool schedule_peek(Schedule *schedule, Job *job);
// That job is now out.
void schedule_take(Schedule *schedule);
// Once for each job that was out, after its matchup has got its new state.
void schedule_count_finished(Schedule *schedule);

bool schedule_is_over(const Schedule *schedule);
ScheduleProgress schedule_progress(const Schedule *schedule);
