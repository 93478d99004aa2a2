// The league's limits. `--limit` changes those in LeagueLimits.
#pragma once

#include "common/http/limits.h"

enum {
    MAX_UPLOAD_FILES = 200,
    MAX_KEPT_DRAFTS = 20,
    MAX_MEMBER_NAME_CHARACTERS = 64,
    MAX_DEAL_NAME_BYTES = 64,
    MAX_UPLOAD_BYTES_IN_HAND = 32 * 1024 * 1024, // of all students, being unpacked or stored
    MAX_UPLOADS_IN_HAND = 4,                     // of one student
    MAX_STREAMS_OF_ONE_TOKEN = 16,
    MAX_REVIEWABLE_GAMES = 8, // the last that one student was shown
    MAX_TRY_WAIT_MS = 10 * 60 * 1000,

    DEFAULT_LEAGUE_DEALS = 30, // on each map
    MAX_LADDER_GAMES = 2000,   // of one version, on all maps
    // Of the version that counts, these games can be watched.
    KEPT_FIRST_GAMES = 5,
    KEPT_GAMES = 10, // in all: the rest are ones that went wrong
    COMPARED_DEALS = 20,
    // At the close of a game for two, each plays this many times --games from either seat, or more.
    DECIDING_PAIRS_FOR_EACH_DEAL = 2,

    // For each of --jobs. A game that has taken longer than SLOW_GAME_MS leaves its place to
    // another.
    QUICK_GAMES_FOR_EACH_JOB = 2,
    GAMES_FOR_EACH_JOB = 8,
    SLOW_GAME_MS = 1000,
    MAX_GAMES_WITH_WORKERS = 64,

    IDLE_LANE_MS = 60 * 1000, // before the processes that play games are ended
};

typedef struct {
    HttpLimits http;
    int students, versions;
    int upload_kb, student_mb;
    int hand_ins_per_minute, tries_per_minute, requests_per_minute, guesses_per_minute;
} LeagueLimits;

extern const LimitEntry league_limit_table[];

// From a NULL-terminated list of KEY=VALUE, or NULL.
bool league_limits_parse(char *const *arguments, LeagueLimits *limits, GError **error);

static inline size_t league_limits_upload_bytes(const LeagueLimits *limits) {
    return (size_t)limits->upload_kb * 1024;
}
