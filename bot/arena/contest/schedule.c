#include "bot/arena/contest/schedule.h"

#include "bot/arena/contest/limits.h"

// A runner plays built-in bots another way than programs, and must finish one kind of game before
// it starts the other. Taken in turn, they would leave processors waiting for the slowest entrant.
typedef enum {
    PASS_BUILT_INS,
    PASS_PROGRAMS,
    PASS_COUNT,
} Pass;

struct Schedule {
    const Contest *contest;
    bool stays_close;
    Pass pass;
    size_t next, first_unfinished;
    size_t unfinished; // in this pass
    ScheduleProgress progress;
};

static bool has_program(const Contest *contest, const Matchup *matchup) {
    for (int seat = 0; seat < matchup->seat_count; seat++)
        if (bot_kind(contest_entrant(contest, matchup->seats[seat].entrant)->bot) != BOT_BUILT_IN)
            return true;
    return false;
}

static bool is_wanted(const Schedule *schedule, size_t index) {
    const Matchup *matchup = contest_matchup(schedule->contest, index);
    return matchup->state == MATCHUP_UNPLAYED &&
           has_program(schedule->contest, matchup) == (schedule->pass == PASS_PROGRAMS);
}

// Begins this pass, or the first after it that has games.
static void begin_pass(Schedule *schedule, Pass pass) {
    const Contest *contest = schedule->contest;
    schedule->next = schedule->first_unfinished = 0;
    for (schedule->pass = pass; schedule->pass < PASS_COUNT; schedule->pass++) {
        size_t tried = 0;
        for (size_t index = 0; index < contest->matchups->len; index++) {
            schedule->unfinished += is_wanted(schedule, index);
            tried += contest_matchup(contest, index)->state != MATCHUP_UNPLAYED;
        }
        schedule->progress = (ScheduleProgress){tried, contest->matchups->len};
        if (schedule->unfinished > 0)
            return;
    }
}

Schedule *schedule_new(const Contest *contest, bool stays_close) {
    Schedule *schedule = g_new(Schedule, 1);
    *schedule = (Schedule){.contest = contest, .stays_close = stays_close};
    begin_pass(schedule, PASS_BUILT_INS);
    return schedule;
}

void schedule_free(Schedule *schedule) {
    g_free(schedule);
}

bool schedule_peek(Schedule *schedule, Job *job) {
    size_t limit = schedule_is_over(schedule) ? 0 : schedule->contest->matchups->len;
    while (schedule->first_unfinished < limit && !is_wanted(schedule, schedule->first_unfinished))
        schedule->first_unfinished++;
    if (schedule->stays_close)
        limit = MIN(limit, schedule->first_unfinished + MAX_GAMES_AHEAD);
    while (schedule->next < limit && !is_wanted(schedule, schedule->next))
        schedule->next++;
    if (schedule->next >= limit)
        return false;
    *job = contest_job(schedule->contest, schedule->next);
    return true;
}

void schedule_take(Schedule *schedule) {
    schedule->next++;
}

void schedule_count_finished(Schedule *schedule) {
    schedule->progress.done++;
    if (--schedule->unfinished == 0)
        begin_pass(schedule, schedule->pass + 1);
}

bool schedule_is_over(const Schedule *schedule) {
    return schedule->pass == PASS_COUNT;
}

ScheduleProgress schedule_progress(const Schedule *schedule) {
    return schedule->progress;
}
