// What a gateway needs to take its visitors back after a restart: a private file for each, in a
// state folder that belongs to its port and its server.
#pragma once

#include <jansson.h>

#include "common/base/random.h"
#include "common/net/proof.h"

typedef struct {
    const char *token, *name;
    const char *address; // the browser's
    bool bot;
    const ProofKey *room_key; // may be NULL
    json_t *bots;             // a list of {"bot", "match", "secret"}
} SavedVisit;

// The caller frees the path. All that follow do nothing if it is NULL.
char *saved_visits_folder(int port, const char *server);

// Best effort: without the file, the visit only ends with the gateway.
void saved_visits_write(const char *folder, const SavedVisit *visit);
// Notes that the visitor is still there.
void saved_visits_touch(const char *folder, const char *token);
void saved_visits_remove(const char *folder, const char *token);
// Calls `found` for each that was there in the last `max_age_ms`, and removes the others.
void saved_visits_read(const char *folder, int64_t max_age_ms,
                       void (*found)(void *context, const SavedVisit *visit), void *context);
