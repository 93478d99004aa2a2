// Where games are played: a job goes in, and a record and logs come out. The scheduler knows only
// this interface. The local runner implements it on this machine, and the queue on many.
#pragma once

#include "bot/runtime/bot.h"
#include "common/rules/record.h"

// One game, with all that decides its result. Plain data: a runner copies the struct, and what it
// points to outlives the job.
typedef struct {
    size_t number;            // the submitter's own, to know the result by
    const Settings *settings; // as given, a map as its text or built-in name; they name the game
    char seed[2 * SEED_BYTES + 1]; // as in Create: the record's seed is seed_from_text of this
    int seat_count;
    const Bot *bots[MAX_SEATS];
    const char *names[MAX_SEATS]; // plain, and at most MAX_NAME_CHARACTERS long
    bool wants_record;
    bool alone; // nothing else may be played on that machine meanwhile
} Job;

// It lives until the handler returns.
typedef struct {
    Parlor__Outcome *const *outcomes; // by seat
    const Record *record;             // may be NULL unless the job wants it
    const char *logs[MAX_SEATS];      // each log file's text, or NULL for none
} JobResult;

// Handlers run from the loop, never from inside a call to the runner, and must not free it.
typedef struct {
    // Exactly once for each job. A bot's fault is a result. The handler may submit more.
    void (*finished)(void *context, const Job *job, const JobResult *result);
    // `has_room` may have turned true although no job has finished.
    void (*room)(void *context);
    // The runner cannot go on, and calls no handler again.
    void (*failed)(void *context, const GError *error);
} RunnerHandlers;

// An implementation starts its own struct with this one.
typedef struct Runner Runner;
struct Runner {
    // Once for each bot, before its first job. It may block, so call it while no job is out.
    bool (*prepare)(Runner *runner, Bot *bot, GError **error);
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
