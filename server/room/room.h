// The room as its guests see it: its name, who is here, their challenges, and the lobby's chat.
#pragma once

#include "server/match/match_index.h"

typedef struct Room Room;

Room *room_new(MatchIndex *matches, Players *players, Clients *clients);
void room_free(Room *room);
MatchIndex *room_matches(const Room *room);
Players *room_players(const Room *room);
Clients *room_clients(const Room *room);

// Call once a pass. If the room has changed, those who follow it are soon told.
void room_notice_changes(Room *room);
void room_rename(Room *room, const char *name);
// In the server's scratch. `reader` is NULL for the server's owner.
Parlor__Room *room_describe(const Room *room, const Client *reader);
// The line has been checked.
void room_say(Room *room, const char *name, const char *text);

void room_answer_get(Room *room, Client *client, const Parlor__ClientMessage *message);
void room_answer_ignore(Room *room, Client *client, const Parlor__ClientMessage *message);
