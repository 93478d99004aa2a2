// The limits of the queue, on both sides.
#pragma once

#include "bot/runtime/source/limits.h"
#include "common/base/limits.h"

#define OLDEST_REDIS "6.2"

enum {
    REDIS_SILENCE_S = 10, // with an answer due, before the connection counts as lost
    REDIS_OUTAGE_S = 600, // of trying to connect again, before giving up
    REDIS_RETRY_MS = 250,
    REDIS_LEAVE_MS = 2000,

    BEAT_MS = 500,        // both sides tell Redis this often that they are alive
    BLOCK_MS = 200,       // the longest that a read holds up the commands behind it
    DEFAULT_LEASE_S = 10, // a worker's silence before its games go to another
    MIN_LEASE_S = 2,
    MAX_LEASE_S = 3600,
    KEYSPACE_LIFE_S = 30, // after a coordinator's last beat, until workers stop serving it
    DATA_LIFE_S = 600,    // and until Redis drops its entrants, jobs and results
    QUIET_S = 60,         // without a result, before the coordinator says so

    MAX_JOBS_OUT = 4096, // in Redis at once
    MAX_JOB_BYTES_OUT = 32 * 1024 * 1024,
    MAX_JOBS_PER_READ = 32,
    MAX_RESULTS_PER_READ = 16,
    MAX_REJECTIONS = 5, // of results for one job, before the run stops

    MAX_PATH_BYTES = 2048,
    MAX_QUEUE_JOB_BYTES = MAX_SETTING_BYTES + 32 * 1024,
    MAX_QUEUE_ENTRANT_BYTES = MAX_BOT_BYTES + MAX_BOT_FILES * (MAX_PATH_BYTES + 16),
    MAX_ALL_ENTRANTS_BYTES = 1024 * 1024 * 1024,
    // Past either, the entrants are published afresh without those that were dropped.
    MAX_DROPPED_ENTRANTS = 256,
    MAX_DROPPED_BYTES = MAX_BOT_BYTES,
    MAX_QUEUE_LOG_BYTES = 2 * 1024 * 1024, // for one seat
    MAX_QUEUE_RESULT_BYTES = MAX_RECORD_BYTES + MAX_SEATS * MAX_QUEUE_LOG_BYTES,
    MESSAGE_PARTS_BYTES = 1024 * 1024, // what a message may take beyond its contents
};
