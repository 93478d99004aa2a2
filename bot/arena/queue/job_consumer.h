// A worker's service of one keyspace: it fetches the entrants, then plays jobs until it is freed.
#pragma once

#include "bot/arena/queue/keyspace.h"
#include "bot/arena/queue/queue_message.h"
#include "bot/arena/runner/local_runner.h"

typedef struct JobConsumer JobConsumer;

// Plain data; what it points to outlives the consumer.
typedef struct {
    struct event_base *loop;
    Redis *redis;
    const char *worker; // its name, unlike any other's
    LocalRunnerOptions runner;
    // The consumer cannot go on. It must not be freed from here.
    void (*failed)(void *context, const GError *error);
    void *context;
} JobConsumerOptions;

JobConsumer *job_consumer_start(const JobConsumerOptions *options, const Keyspace *keyspace,
                                GError **error);
// Ends its games, and offers them to other workers at once.
void job_consumer_free(JobConsumer *consumer);

const Keyspace *job_consumer_keyspace(const JobConsumer *consumer);
size_t job_consumer_games_played(const JobConsumer *consumer);
// Call it every BEAT_MS, to keep its jobs. False if we have stood still for so long that they may
// have gone to others, and our bots' clocks are wrong: then it must be freed.
bool job_consumer_beat(JobConsumer *consumer);
