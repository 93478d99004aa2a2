// What every part of a running league works with. Plain data that owns nothing.
#pragma once

#include "bot/arena/league/core/background.h"
#include "bot/arena/league/core/league_setup.h"
#include "bot/arena/league/core/limits.h"
#include "bot/arena/league/store/members.h"

// What a page may have to fetch again.
typedef enum {
    TOPIC_LEAGUE = 1,
    TOPIC_STANDINGS = 2,
    TOPIC_ME = 4,
    TOPIC_DRAFT = 8,
    TOPIC_COMPARISON = 16,
    TOPIC_STUDENTS = 32,
} Topic;

enum {
    TO_EVERYBODY = 0,
    TO_TEACHER = -1,
};

typedef struct {
    struct event_base *loop;
    const char *folder;
    const LeagueSetup *setup;
    const LeagueLimits *limits;
    Store *store;
    LeagueFacts *facts;
    Members *members;
    Background *background;
    Sandbox *sandbox;
    int jobs;
    const char *queue; // NULL without workers
    bool no_tls;

    // Tells the pages of one member, by id, or of those above. `topics` is a set of Topics.
    void (*announce)(void *audience, int64_t member, unsigned topics);
    void *audience;
} LeagueBase;

static inline void league_announce(const LeagueBase *base, int64_t member, unsigned topics) {
    base->announce(base->audience, member, topics);
}
