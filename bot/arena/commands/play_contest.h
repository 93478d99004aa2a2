// Gets a contest's unplayed games played, wherever the runner plays them, and shows the progress.
#pragma once

#include "bot/arena/folder/game_files.h"

typedef struct {
    OwnFiles *folder; // may be NULL
    bool wants_records;
    // Optional. Gets results as they come, none more than MAX_GAMES_AHEAD past the first unplayed
    // game. It returns false to end the contest there.
    bool (*played)(void *context, size_t matchup, const JobResult *result);
    void *context;
} PlayOptions;

// Runs the loop until the end. SIGINT and SIGTERM make it fail.
bool play_contest(struct event_base *loop, Contest *contest, Runner *runner,
                  const PlayOptions *options, GError **error);
