// A record, stepped through by the live rules and shown as a MatchModel.
#pragma once

#include "client/core/match_model.h"
#include "common/rules/record.h"

// Read it freely; only the functions below change it.
typedef struct {
    const Record *record;
    Replay *replay;
    MatchModel *match; // it has a State for the spectator and for every seat
    uint32_t step, steps;
    Scratch *scratch;
} Playback;

// The record must outlive it. A record that cannot be played to its end is refused.
Playback *playback_new(const Record *record, GError **error);
void playback_free(Playback *playback);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Playback, playback_free)

void playback_seek(Playback *playback, uint32_t step);
// Shows every seat a view that is not the record's, until the next seek.
void playback_show_view(Playback *playback, const ProtobufCMessage *view);

// The seat with the user's name, or else the first that a person played, or else the first.
int playback_own_seat(const Record *record, const char *own_name);
