// What is said and what happens at a table, and the line on which the user chats.
#pragma once

#include "client/screen/app.h"

// Plain data; all zeros is silence, which talk_clear returns it to.
typedef struct {
    GQueue lines;
} Talk;

void talk_add(Talk *talk, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
void talk_clear(Talk *talk);
// The newest lines that fit.
void talk_draw(const Talk *talk, Area area);

// Opens a line to type on, at the foot of the page, and sends it to the match.
void talk_open_line(App *app, const char *match);
