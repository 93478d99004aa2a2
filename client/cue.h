// What `parlor-arena final` tells `parlor stage`: a JSON line for each cue, on descriptor 3.
#pragma once

#include <stdbool.h>

#include "common/base/message_json.h"

enum {
    CUE_DESCRIPTOR = 3,
    START_DESCRIPTOR = 4,
};

typedef struct {
    const char *name;
    double score;
    int games;
} CueStanding;

// Plain data, which points into `json`.
typedef struct {
    json_t *json;
    const char *watch; // the code of a match to show; else the rest is set
    const char *heading;
    size_t standing_count;
    size_t next_count; // 0 on the closing screen
} Cue;

// Checks that both descriptors are open.
bool cue_check_descriptors(GError **error);

Cue *cue_parse(const char *line, GError **error);
void cue_free(Cue *cue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cue, cue_free)

CueStanding cue_standing(const Cue *cue, size_t index);
// Whether this one plays in the next heat.
bool cue_is_next(const Cue *cue, const char *name);
// The next heat's names, joined by commas. The caller frees it.
char *cue_next_names(const Cue *cue);

// Asks for the next heat.
bool cue_send_start(GError **error);
