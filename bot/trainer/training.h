// A whole run of training: rounds of self-play and learning, which can be stopped and taken up.
#pragma once

#include "bot/trainer/learner.h"

// Plain data: a checkpoint is these bytes, and only the same build of the trainer reads it.
typedef struct {
    Learner learner;
    Random dice;
    int rounds_done, rounds;
} Training;

Training *training_new(int rounds);
void training_free(Training *training);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Training, training_free)

// Returns the root mean square of the network's errors on this round's examples.
double training_round(Training *training);

bool training_save(const Training *training, const char *path, GError **error);
// Goes on from a checkpoint, to the same end as a run that was never stopped.
bool training_resume(Training *training, const char *path, GError **error);
