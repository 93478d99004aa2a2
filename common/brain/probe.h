// Finds out why a program whose time is up has not answered. The caller brings it each change in
// the process, and each BRAIN_PROBE_MS that passes without a finding.
#pragma once

#include "common/brain/explain.h"
#include "common/brain/process.h"

// Plain data, changed only by these functions.
typedef struct {
    BrainProcess *process;
    bool has_closed_input;
    Silence finding;
} Probe;

Probe probe_start(BrainProcess *process);
// Each is true once there is a finding.
bool probe_take_change(Probe *probe);
bool probe_take_timeout(Probe *probe);
