// Where games are played: a job goes in, and a record and logs come out. The local runner
// implements this on one machine, and the queue on many. A runner works on its caller's loop, takes
// bots and jobs at any time, and keeps nothing of a finished job.
#pragma once

#include "bot/runtime/bot.h"
#include "common/rules/record.h"

// One game, with all that decides its result. Plain data: a runner copies the struct and holds on
// to the bots. The settings and names must outlive the job.
typedef struct {
    size_t number;            // the submitter's own, to know the result by
    const Settings *settings; // as given, a map as its text or built-in name; they name the game
    char seed[MAX_SEED_TEXT_BYTES + 1]; // as in Create: the record's seed is seed_from_text of this
    int seat_count;
    const Bot *bots[MAX_SEATS];
    const char *names[MAX_SEATS]; // plain, distinct, and at most MAX_NAME_CHARACTERS long
    const char *tournament;       // for an audience: the heats that it is planned in; may be NULL
    bool wants_record, wants_details;
} Job;

// What a bot's author wants to know of one seat. All zeros where there is nothing to tell.
typedef struct {
    char *why;    // it is out, which may say more than the Outcome's detail
    char *prints; // all that it printed
    BrainTimes times;
} SeatDetails;

// It lives until the handler returns.
typedef struct {
    Parlor__Outcome *const *outcomes; // by seat
    const Record *record;             // may be NULL unless the job wants it
    const char *logs[MAX_SEATS];      // each log file's text, or NULL for none
    const SeatDetails *details;       // by seat, if the job wants them; the queue gives none
} JobResult;

// Handlers run from the loop, never from inside a call to the runner. They may call it, but not
// free it.
typedef struct {
    // Once for each job, unless `job_failed` is. A bot's fault is a result; the machine's never is.
    void (*finished)(void *context, const Job *job, const JobResult *result);
    // `has_room` may have turned true although no job has finished.
    void (*room)(void *context);
    // The runner cannot go on, and calls no handler again.
    void (*failed)(void *context, const GError *error);
    // Optional: this machine cannot run the bot, as when its interpreter is missing, so there will
    // never be room for its jobs. Without this handler the whole runner fails.
    void (*bot_failed)(void *context, const Bot *bot, const GError *error);
    // Optional: the machine has failed this job again and again, also with no other game beside it.
    // It has no result. Without this handler the whole runner fails.
    void (*job_failed)(void *context, const Job *job, const GError *error);
    // Optional, from the local runner: the code of the job's match, for spectators.
    void (*started)(void *context, const Job *job, const char *match);
    // Optional, from the local runner: news of a tournament that its link follows.
    void (*tournament_changed)(void *context, const Parlor__Tournament *tournament);
} RunnerHandlers;

// An implementation starts its own struct with this one.
typedef struct Runner Runner;
struct Runner {
    // Once for each bot. It is prepared in the background, and until then its jobs find no room.
    bool (*add_bot)(Runner *runner, Bot *bot, GError **error);
    // For good. Its jobs that are out still finish, and the caller may free the bot at once.
    void (*drop_bot)(Runner *runner, const Bot *bot);
    bool (*has_room)(const Runner *runner, const Job *job);
    // Only after `has_room` said yes to this job.
    void (*submit)(Runner *runner, const Job *job);
    // Abandons the jobs that are still out.
    void (*free)(Runner *runner);

    // Set by whoever submits the jobs, before the loop runs.
    const RunnerHandlers *handlers;
    void *context;
};

static inline void runner_free(Runner *runner) {
    if (runner)
        runner->free(runner);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Runner, runner_free)
