// A replay's review of one seat: asking `parlor-bot` for it, and showing it a note at a time.
#pragma once

#include <event2/event.h>

#include "client/drawing/screen_drawing.h"
#include "common/rules/record.h"

typedef struct ReviewPanel ReviewPanel;

ReviewPanel *review_panel_new(struct event_base *loop, const Record *record, int seat);
void review_panel_free(ReviewPanel *panel);

// Goes to the next or the previous note: first the summary, then the mistakes by their cost.
void review_panel_turn(ReviewPanel *panel, int notes);
// The step that the note is about, or -1.
int64_t review_panel_step(const ReviewPanel *panel);
// The view so many ticks after the champion took over at the note's step, or NULL if there is none.
const ProtobufCMessage *review_panel_played_on(const ReviewPanel *panel, const Game *game,
                                               size_t ticks, Scratch *scratch);
// Adds the cells that are lost at that step to the scene's.
void review_panel_shade(const ReviewPanel *panel, uint32_t step, Scene *scene);
// Also adds its keys to the bar.
void review_panel_draw(const ReviewPanel *panel, Area area, uint32_t step);
