// What is said and what happens at a table, and the line on which the user chats.
#pragma once

#include "client/screen/app/app.h"

// Plain data; all zeros is silence, which chat_clear returns it to.
typedef struct {
    GQueue lines;
    guint scrolled; // so many of the newest lines are below the edge
} Chat;

void chat_add(Chat *chat, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
void chat_clear(Chat *chat);
// Page Up and Page Down scroll it.
bool chat_key(Chat *chat, Key key);
void chat_draw(const Chat *chat, Area area);

// Opens a line to type on, at the foot of the page, and sends it to the match, or with "" to the
// lobby.
void chat_open_line(App *app, const char *match);
