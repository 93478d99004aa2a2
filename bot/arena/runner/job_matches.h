// The jobs that are out on a server: which match is whose, until each has its whole result.
#pragma once

#include "bot/arena/runner/running_job.h"

typedef struct JobMatches JobMatches;

typedef struct {
    void (*started)(void *context, const RunningJob *running);
    // The job is the handler's to free. The outcomes live until then.
    void (*finished)(void *context, RunningJob *running, Parlor__Outcome *const *outcomes);
    void (*failed)(void *context, const char *why);
} JobMatchHandlers;

JobMatches *job_matches_new(Link *link, const JobMatchHandlers *handlers, void *context);
// And the jobs that are still out.
void job_matches_free(JobMatches *matches);

// Takes the job, and asks for its match. With `named_seats`, those hold its seats, in public.
void job_matches_request(JobMatches *matches, RunningJob *running, const NamedSeats *named_seats);
// NULL if the match is no job's.
RunningJob *job_matches_find(const JobMatches *matches, const char *match);
// For every message from the server.
void job_matches_take(JobMatches *matches, const Parlor__ServerMessage *message);
// The job finishes now, or once its record and its seats' reports have come.
void job_matches_end(JobMatches *matches, const Parlor__Result *result);
// From a seat that is held under its own name.
void job_matches_take_report(JobMatches *matches, RunningJob *running, int seat,
                             const SeatReport *report);
