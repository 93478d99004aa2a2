// What a report shows.
// All of this is plain data that the caller owns. Texts are anybody's; any may be NULL for none.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "common/results/results.h"

typedef struct {
    const char *name;   // unique
    const char *source; // the file or built-in name, as the organiser typed it
    const char *file;   // the one that played
    int rank;           // from 1
    int games, faults;
    int errors;                          // moves lost to an error
    double score;                        // the mean per game
    double low, high;                    // the 95% interval of the score; NAN if there is none
    double share, share_low, share_high; // of the maps' ceilings; NAN in the same way
    double elo;                          // NAN where entrants do not meet
    // The best and worst rank of those that this entrant cannot be told apart from; both equal
    // `rank` when its place is clear.
    int tied_from, tied_to;
    const MeanScore *cells;      // one for each map, or in a cross table each entrant; may be NULL
    const char *const *warnings; // about this entrant, NULL-terminated; also on its own page
    const char *harmless_errors; // a sentence for its own page alone
} ReportEntrant;

typedef struct {
    int entrant; // an index into Report.entrants
    double score;
    int rank;
    Fault fault;
    const char *detail; // the fault's cause in a sentence
    const char *log;    // a path from DIR; the file need not exist
} ReportSeat;

typedef struct {
    const char *replay; // a path from DIR, such as "replays/NAME.replay"; NULL if it never began
    int map;            // an index into Report.maps, or -1
    int deal;           // from 0
    int seat_count;
    const ReportSeat *seats;
} ReportGame;

typedef struct {
    const char *path;
    const char *why;
} ReportSkipped;

// A student for whom no bot played.
typedef struct {
    const char *name, *id, *reason;
} ReportAbsence;

typedef enum {
    REPORT_NO_TABLE,
    REPORT_TABLE_BY_MAP,
    REPORT_CROSS_TABLE, // a cell is the row's mean against the column
} ReportTable;

typedef struct {
    const Game *game;
    const char *title;        // such as the folder's name
    const char *format;       // "solo", "round-robin", "shared" or "match"
    const char *const *facts; // short phrases for the heading ("ticks=300"), NULL-terminated
    ReportTable table;
    Measure rank_by;
    bool has_too_few_deals; // to tell any places apart

    const char *const *maps; // their names
    size_t map_count;
    const ReportEntrant *entrants; // best first
    size_t entrant_count;
    const ReportGame *games;
    size_t game_count;
    const ReportSkipped *skipped;
    size_t skipped_count;
    const ReportAbsence *absences;
    size_t absence_count;
    const char *const *warnings; // for the organiser only, NULL-terminated

    // Optional: called now and then while the pages are written.
    void (*progress)(void *context, size_t done, size_t total);
    void *context;
} Report;
