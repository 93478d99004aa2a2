// What `parlor-arena final` tells `parlor stage`: a JSON line for each message, on descriptor 3.
#pragma once

#include <stdbool.h>

#include "common/base/message_json.h"

enum {
    STAGE_MESSAGE_DESCRIPTOR = 3,
    START_DESCRIPTOR = 4,
};

typedef struct {
    const char *name;
    double score;
    int games;
} StageStanding;

// Plain data, which points into `json`.
typedef struct {
    json_t *json;
    const char *watch; // the code of a match to show; else the rest is set
    const char *heading;
    size_t standing_count;
    size_t next_count; // 0 on the closing screen
} StageMessage;

// Checks that both descriptors are open.
bool stage_message_check_descriptors(GError **error);

StageMessage *stage_message_parse(const char *line, GError **error);
void stage_message_free(StageMessage *message);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StageMessage, stage_message_free)

StageStanding stage_message_standing(const StageMessage *message, size_t index);
// Whether this one plays in the next heat.
bool stage_message_is_next(const StageMessage *message, const char *name);
// The next heat's names, joined by commas. The caller frees it.
char *stage_message_next_names(const StageMessage *message);

// Asks for the next heat.
bool stage_message_send_start(GError **error);
