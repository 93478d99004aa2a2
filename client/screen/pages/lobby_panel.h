// The part of the menu that lists the server's public matches, and points to a tournament.
#pragma once

#include "client/screen/app/paged_list.h"

typedef struct {
    App *app;
    PagedList matches, tournaments;
    bool has_cursor;
} LobbyPanel;

void lobby_panel_init(LobbyPanel *lobby, App *app);
void lobby_panel_clear(LobbyPanel *lobby);
void lobby_panel_refresh(LobbyPanel *lobby);
// Offer it every message. Returns true if it needs a refresh.
bool lobby_panel_take(LobbyPanel *lobby, const ServerMessage *message);

// The match in the cursor's row, or NULL.
const Parlor__Table *lobby_panel_chosen(const LobbyPanel *lobby);
// The one that we are in, or else the newest that takes players. NULL if there is neither.
const Parlor__Tournament *lobby_panel_tournament(const LobbyPanel *lobby);

void lobby_panel_draw(LobbyPanel *lobby, Area area);
// Moves the cursor, or joins or watches its match.
bool lobby_panel_key(LobbyPanel *lobby, Key key);
