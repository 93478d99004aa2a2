// What a student is told of one of their games. Nothing in it comes from a rival's log.
#pragma once

#include "bot/arena/diagnosis/trial_result.h"
#include "bot/arena/league/core/league_json.h"

// A game as in docs/league-api.md, but for its track and for what was asked for. The job wanted
// its record.
json_t *game_report_new(const Job *job, const JobResult *result, int seat);
Verdict game_report_verdict(const Job *job, const JobResult *result, int seat);

// The check of a bot that this machine cannot run.
json_t *game_report_failed_check(const char *problem);
