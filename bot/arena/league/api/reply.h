// The ways in which a route answers. Each takes over the JSON and the error. With NULL for the JSON
// it refuses, and with NULL for the request, whose sender has gone, it does nothing.
#pragma once

#include "bot/arena/league/api/api.h"

// Holds the request, and sets `*place` to it until its sender has gone.
void reply_later(Request *request, Request **place);

// An error that is no refusal is taken for the disk's, and logged.
void reply_refuse(Request *request, GError *error);
void reply_now(Request *request, json_t *json, GError *error);
// Once all that has been stored is on the disk.
void reply_when_safe(const Api *api, Request *request, json_t *json, GError *error);
// Adds the track of the game's seat. It takes over the record too.
void reply_with_game(const Api *api, Request *request, json_t *game, Record *record);
