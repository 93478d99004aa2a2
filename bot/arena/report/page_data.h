// The results that a page shows, as a call of its `showReport`.
#pragma once

#include "bot/arena/report/report_content.h"

// What has been written for a report's games and entrants, in their order.
typedef struct {
    GPtrArray *playbacks;
    GPtrArray *pages;
} ReportFiles;

// A game that an entrant played, and where it sat.
typedef struct {
    size_t game;
    int seat;
} Appearance;

void page_data_append_whole(const Report *report, const ReportFiles *files, GString *out);
// Tells of its rivals only their names and how their games against it ended.
void page_data_append_entrant(const Report *report, const ReportFiles *files, int entrant,
                              const GArray *appearances, GString *out);
