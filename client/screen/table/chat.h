// What is said and what happens at a table, and the line on which the user chats.
#pragma once

#include "client/screen/app/app.h"

// Plain data; all zeros is silence, which chat_clear returns it to.
typedef struct {
    GQueue lines;
} Chat;

void chat_add(Chat *chat, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
void chat_clear(Chat *chat);
// The newest lines that fit.
void chat_draw(const Chat *chat, Area area);

// Opens a line to type on, at the foot of the page, and sends it to the match.
void chat_open_line(App *app, const char *match);
