// Records of whole matches: as bytes, as replay files, and played again by the live rules.
#pragma once

#include "common/rules/play.h"
#include "record.pb-c.h"

typedef Parlor__Record Record;

// Every record has this one, as a game changes only by gaining settings.
enum {
    RULES_VERSION = 1
};

// The caller owns what these return, and frees a record with record_free.
Record *record_unpack(const uint8_t *bytes, size_t size, GError **error);
GBytes *record_pack(const Record *record);
void record_free(Record *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_free)

// Replay files; their names end in ".replay".
Record *record_from_file_bytes(const uint8_t *bytes, size_t size, GError **error);
GBytes *record_to_file_bytes(const Record *record);
Record *record_load(const char *path, GError **error);

// The caller frees them. A setting that is newer than the record has its default for bots, which
// is the game as it was then, even if people played it.
Settings *record_settings(const Record *record, GError **error);

// Whether the seed matches its hash, and the events are legal and give the recorded outcomes.
bool record_verify(const Record *record, GError **error);

// Steps through a record, which must outlive it.
typedef struct Replay Replay;

Replay *replay_new(const Record *record, GError **error);
void replay_free(Replay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replay, replay_free)

const Play *replay_play(const Replay *replay);
const Settings *replay_settings(const Replay *replay);
// The seats' names as plain text, for play_narrate.
const char *const *replay_names(const Replay *replay);
// Applies the next turn. False at the end, or with the error set if the record is broken.
bool replay_step(Replay *replay, GError **error);
// Goes to a step, or the last if there are fewer. Going back starts over from the beginning.
bool replay_seek(Replay *replay, uint32_t step, GError **error);
