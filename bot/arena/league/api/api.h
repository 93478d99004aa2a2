// What the routes share. docs/league-api.md describes each of them.
#pragma once

#include "bot/arena/league/api/audience.h"
#include "bot/arena/league/close/closing.h"
#include "bot/arena/league/core/refusal.h"
#include "bot/arena/league/practice/practice.h"
#include "common/http/site.h"

typedef struct BackupDownload BackupDownload;
typedef struct Reviews Reviews;

// Plain data: the context of every Call.
typedef struct {
    const LeagueBase *base;
    const SiteAddress *address;
    Audience *audience;
    Ladder *ladder;
    Leaderboard *board;
    Practice *practice;
    Reviews *reviews;
    Closing *closing;
    BackupDownload *backup; // NULL unless one is being made
    Background *syncing;
    Background *intake; // one thread, so that hand-ins keep their order

    json_t *description; // the part of /api/league that never changes
    GHashTable *guesses; // a TokenBucket by address
    GHashTable *tries;   // the set of those that are not over
    GHashTable *duels;   // a VersionDuel by the member's id
    size_t bytes_in_hand;
} Api;

static inline Api *api_of(const Call *call) {
    return call->context;
}
