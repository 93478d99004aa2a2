// Settings, matches in progress and records of any game, made from the fuzzer's choices.
#pragma once

#include "common/rules/record.h"
#include "tests/fuzz/choices.h"

// Of any game; most are within their limits. The caller frees them.
Settings *sample_settings(Choices *choices);

// Plain data, which owns what it points to.
typedef struct {
    Settings *settings; // resolved
    Seed seed;
    Play *play;
    Random dice;
} Sample;

Sample sample_start(Choices *choices);
void sample_clear(Sample *sample);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, sample_clear)

// Plays up to that many turns, with any legal move for each seat that is waited for.
void sample_play(Sample *sample, int turns);
// Plays some turns, and then puts seats out until the match is over.
void sample_finish(Sample *sample, Choices *choices);
// Of a finished match. It points into the scratch and the sample.
Record sample_record(const Sample *sample, Scratch *scratch);
