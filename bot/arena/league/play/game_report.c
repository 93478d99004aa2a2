#include "bot/arena/league/play/game_report.h"

#include "bot/arena/contest/contest_standings.h"
#include "bot/arena/diagnosis/error_marks.h"
#include "bot/arena/report/playback.h"

static const struct {
    const char *name, *text;
} verdicts[] = {
    [VERDICT_READY] = {"ready", "Your bot is ready to play."},
    [VERDICT_WARNED] = {"warned", "Your bot plays, but perhaps not as it should."},
    [VERDICT_LOSES_MOVES] = {"loses_moves", "Your bot plays, but loses moves to errors, and stands "
                                            "still on those ticks."},
    [VERDICT_NOT_READY] = {"not_ready", "Your bot is not ready."},
};

// Takes over the arrays.
static json_t *pack_check(Verdict verdict, json_t *story, const char *problem, json_t *marks) {
    return json_pack("{ss ss so so so}", "verdict", verdicts[verdict].name, "text",
                     verdicts[verdict].text, "story", story, "problem", json_any_text(problem),
                     "marks", marks);
}

static const char *find_problem(const TrialResult *trial, const Bot *bot) {
    if (trial->fault)
        return bot_problem(bot) ? bot_problem(bot) : trial->why;
    if (trial->errors && trial->errors->lost_moves > 0)
        return trial->errors->first_lost;
    return trial->errors && *trial->errors->warning ? trial->errors->warning : NULL;
}

static json_t *describe_check(const Job *job, const JobResult *result, int seat, const char *log) {
    const Bot *bot = job->bots[seat];
    g_auto(TrialResult) trial = trial_result_of(job, result, seat);
    g_auto(GStrv) sentences = trial_result_tell(&trial, job->settings, seat);
    json_t *story = json_array(), *marks = json_array();
    for (char **sentence = sentences; *sentence; sentence++)
        json_array_append_new(story, json_any_text(*sentence));
    const char *problem = find_problem(&trial, bot);
    // A bot that prints a lot may have no room left for its error in the log.
    if (problem || (trial.errors && trial.errors->harmless > 0)) {
        error_marks_add(marks, log, bot_files(bot));
        error_marks_add(marks, problem ? problem : trial.errors->first_harmless, bot_files(bot));
    }
    return pack_check(trial_result_judge(&trial, bot), story, problem, marks);
}

json_t *game_report_new(const Job *job, const JobResult *result, int seat) {
    json_t *seats = json_array();
    for (int each = 0; each < job->seat_count; each++) {
        const Parlor__Outcome *outcome = result->outcomes[each];
        json_array_append_new(seats, json_pack("{ss sf si ss?}", "name", job->names[each], "score",
                                               outcome->score, "rank", outcome->rank, "fault",
                                               *outcome->fault ? outcome->fault : NULL));
    }
    g_autoptr(GString) log = playback_shorten_log(g_string_new(result->logs[seat]));
    double ceiling = contest_job_ceiling(job);
    return json_pack("{si so so so so}", "seat", seat, "seats", seats, "ceiling",
                     ceiling > 0 ? json_real(ceiling) : json_null(), "log", json_any_text(log->str),
                     "check", describe_check(job, result, seat, log->str));
}

Verdict game_report_verdict(const Job *job, const JobResult *result, int seat) {
    const Parlor__Outcome *outcome = result->outcomes[seat];
    TrialResult outline = {.fault = fault_from_name(outcome->fault), .errors = outcome->errors};
    return trial_result_judge(&outline, job->bots[seat]);
}

json_t *game_report_failed_check(const char *problem) {
    return pack_check(VERDICT_NOT_READY,
                      json_pack("[s]", "The league's machine cannot run it. Tell your teacher."),
                      problem, json_array());
}
