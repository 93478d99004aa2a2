// A job on the local runner: the request for its match, and its result as that comes in.
#pragma once

#include "bot/arena/runner/built_in_hosts.h"
#include "bot/arena/runner/named_seats.h"
#include "bot/arena/runner/runner.h"
#include "bot/runtime/bot_host.h"
#include "common/session/record_fetch.h"

// Plain data that it owns.
typedef struct {
    Job job;
    char match[CODE_LENGTH + 1];
    BuiltInHost *built_in_host; // if that holds its seats
    int64_t started_ms;
    bool is_shown;         // to an audience
    int reports_due;       // from seats that are held under their own names
    char *machine_failure; // NULL, or why its result is void
    bool is_alone;         // no other game has run beside it
    int failures_alone;    // on earlier tries
    RecordFetch *fetch;
    Record *record;
    BotErrors *errors[MAX_SEATS];
    // The server's outcomes with those errors added, for the result.
    Parlor__Outcome outcomes[MAX_SEATS], *outcome_list[MAX_SEATS];
    char *logs[MAX_SEATS];
    SeatDetails details[MAX_SEATS];
} RunningJob;

RunningJob *running_job_new(const Job *job);
void running_job_free(void *pointer);

// Asks the server for the match, and returns the request's number. Its seats go to `named_seats` if
// that is not NULL, or else to its host of built-in bots, or else to the link itself.
uint32_t running_job_request(const RunningJob *running, Link *link, const NamedSeats *named_seats);
void running_job_take_report(RunningJob *running, int seat, const SeatReport *report);
// The job has its `record` after the last part.
bool running_job_take_record_part(RunningJob *running, const Parlor__ServerMessage *message,
                                  GError **error);
// It points into the job and the outcomes.
JobResult running_job_result(RunningJob *running, Parlor__Outcome *const *outcomes);
