// Tells a match line by line: each thing once, however often the server repeats it.
#pragma once

#include "client/core/table_request.h"
#include "client/drawing/plain_drawing.h"

// Set the first two; the rest starts as zeros.
typedef struct {
    const MatchModel *match;
    const PlainDrawing *drawing;
    Parlor__Table *told_table;
    Parlor__State *told_state;
} TableReport;

typedef enum {
    STEP_TOLD_ALREADY,
    STEP_OF_SAME_TURN, // a rival has moved at their own pace
    STEP_OF_NEW_TURN,
} StepNews;

void table_report_clear(TableReport *report);

// The code, and who is still to come.
void table_report_place(const TableReport *report, const TableRequest *request, const Link *link);
void table_report_table(TableReport *report);
StepNews table_report_step(TableReport *report);
void table_report_result(const TableReport *report);
// The game's last words to each of our seats.
void table_report_parting(const TableReport *report);
