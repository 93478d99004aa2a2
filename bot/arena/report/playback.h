// One game's views and logs as a script, which a page on disk can load where it cannot fetch.
// Each line is a call, `addToFilm(NAME,SEAT,PART);`, where seat -1 stands for every seat.
#pragma once

#include "bot/arena/folder/own_files.h"
#include "bot/arena/report/report_content.h"
#include "common/rules/record.h"

#define PLAYBACK_PATH "report/%s.js"

// Writes FOLDER/report/NAME.js unless it is there, and returns NAME for the caller to free. NAME
// is a hash of the replay and logs, so a file that is there is up to date.
char *playback_write(const ReportGame *game, OwnFiles *folder, GError **error);

// Appends, as JSON, what one seat saw: {"first", "differences", "steps"}. Any thread may call it.
bool playback_append_track(const Record *record, int seat, GString *out, GError **error);
// Cuts a long log in place, and returns it.
GString *playback_shorten_log(GString *log);

// Appends the lines of a written playback that one seat's entrant may see.
bool playback_append_for_seat(const char *folder, const char *name, int seat, GString *out,
                              GError **error);
// Appends a line with that seat's brief review, if the game can have one.
void playback_append_review(const char *folder, const char *name, const ReportGame *game, int seat,
                            GString *out);
