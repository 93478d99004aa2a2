// What the room remembers of its players until the server stops. It goes by who they are, never by
// their address, which all the guests of a gateway may share.
#pragma once

#include "server/auth/player.h"

typedef struct GuestList GuestList;

typedef enum {
    GUEST_HOST = 1,
    GUEST_MUTED = 2,
    GUEST_REMOVED = 4,
    GUEST_INSIDE = 8, // was in when the room was locked
} GuestMark;

GuestList *guest_list_new(void);
void guest_list_free(GuestList *list);

bool guest_list_has_mark(const GuestList *list, const Player *player, GuestMark mark);
void guest_list_set_mark(GuestList *list, const Player *player, GuestMark mark, bool on);

bool guest_list_is_locked(const GuestList *list);
void guest_list_set_locked(GuestList *list, bool locked);
// A static sentence on why this player may not come in, or NULL.
const char *guest_list_objection(const GuestList *list, const Player *player, bool bot);

// The names that a player ignores; NULL if there have been none.
const GPtrArray *guest_list_ignored(const GuestList *list, const Player *player);
bool guest_list_ignores(const GuestList *list, const Player *player, const char *name);
// False at a limit.
bool guest_list_set_ignored(GuestList *list, const Player *player, const char *name, bool on);
