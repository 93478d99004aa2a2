// A job and its result as messages. Each side checks all that it gets from the other.
#pragma once

#include "bot/arena/runner/runner.h"
#include "queue.pb-c.h"

// A packed QueueJob. `entrants` has each seat's place in the list of entrants.
GBytes *job_message_pack(const Job *job, const uint32_t *entrants);

// A job that owns its settings and names.
typedef struct {
    Job job;
    Settings *settings;
    char *names[MAX_SEATS];
} OwnedJob;

// `bots` are the entrants, in the list's order. The ticket becomes the job's number.
OwnedJob *job_message_open(const Parlor__QueueJob *message, uint64_t ticket, const GPtrArray *bots,
                           GError **error);
void owned_job_free(OwnedJob *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OwnedJob, owned_job_free)

// A packed QueueResult.
GBytes *job_message_pack_result(const Job *job, const JobResult *result, const char *worker);
// The result's record, if it replays and is this job's: its game, seed, settings and names.
Record *job_message_verify_result(const Parlor__QueueResult *message, const Job *job,
                                  GError **error);
