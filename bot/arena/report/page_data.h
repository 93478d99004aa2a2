// The results that a page shows, as a call of its `showReport`.
#pragma once

#include "bot/arena/report/notable_games.h"

// What has been written for a report's games and entrants, in their order.
typedef struct {
    GPtrArray *playbacks;
    GPtrArray *pages;
} ReportFiles;

// `appearances` is as from notable_games_find.
void page_data_append_whole(const Report *report, const ReportFiles *files,
                            const GPtrArray *appearances, GString *out);
// Tells of its rivals only their names and how their games against it ended.
void page_data_append_entrant(const Report *report, const ReportFiles *files, int entrant,
                              const GArray *appearances, GString *out);
