// Whether a record that comes from a file or another machine is that of a job.
#pragma once

#include "bot/arena/runner/runner.h"

// It has the job's game, deal and settings.
bool job_record_has_deal(const Record *record, const Job *job, GError **error);
// It has those and the job's entrants, and its moves give its outcomes.
bool job_record_verify(const Record *record, const Job *job, GError **error);
