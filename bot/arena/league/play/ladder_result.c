#include "bot/arena/league/play/ladder_result.h"

#include "bot/arena/contest/contest_standings.h"
#include "bot/arena/league/core/refusal.h"
#include "bot/arena/league/play/game_report.h"
#include "bot/arena/league/store/versions.h"

static LadderResult describe(const LadderPlace *place, const Job *job, const JobResult *result) {
    const Parlor__Outcome *own = result->outcomes[place->seat];
    const Parlor__Outcome *rival = job->seat_count > 1 ? result->outcomes[1 - place->seat] : NULL;
    return (LadderResult){.rival = place->rival_id,
                          .score = own->score,
                          .rival_score = rival ? rival->score : 0,
                          .ceiling = contest_job_ceiling(job),
                          .errors = own->errors ? (int)own->errors->lost_moves : 0,
                          .rank = (uint8_t)own->rank,
                          .rival_rank = (uint8_t)(rival ? rival->rank : 0),
                          .fault = (uint8_t)fault_from_name(own->fault)};
}

// The rival is kept as its key, so that its name can change, or go.
static bool keep_game(const LeagueBase *base, const Contender *contender, const LadderPlace *place,
                      json_t *report, const Record *record, GError **error) {
    const Contest *open = base->setup->open;
    const LadderResult *result = &contender->results[place->game];
    const char *map = contest_map(open, place->game % (int)open->maps->len)->label;
    int deal = place->game / (int)open->maps->len + 1;
    g_autoptr(json_t) summary =
        json_pack("{ss si sf ss? si so}", "map", map, "deal", deal, "score", result->score, "fault",
                  result->fault ? fault_name(result->fault) : NULL, "errors", result->errors,
                  "rival", json_integer_or_null(place->rival_key));
    json_object_update_new(report, json_pack("{ss si so}", "map", map, "deal", deal, "opponent",
                                             json_integer_or_null(place->rival_key)));
    return ladder_games_keep(base->store, contender->id, summary, report, record, error);
}

static bool tell_student(const LeagueBase *base, Contender *contender, const LadderPlace *place,
                         const Job *job, const JobResult *result, GError **error) {
    Verdict verdict = game_report_verdict(job, result, place->seat);
    bool is_worse = (int)verdict > contender->verdict;
    contender->verdict = MAX(contender->verdict, (int)verdict);
    g_autoptr(json_t) kept = ladder_games_list_kept(base->store, contender->id, error);
    if (!kept)
        return false;
    if (!is_worse &&
        json_array_size(kept) >= (verdict == VERDICT_READY ? KEPT_FIRST_GAMES : KEPT_GAMES))
        return true;
    g_autoptr(json_t) report = game_report_new(job, result, place->seat);
    league_announce(base, contender->member->id, TOPIC_ME);
    return (!is_worse || versions_set_check(base->store, contender->id, (int)verdict,
                                            json_object_get(report, "check"), error)) &&
           keep_game(base, contender, place, report, result->record, error);
}

void ladder_result_take(const LeagueBase *base, Contender *contender, const LadderPlace *place,
                        const Job *job, const JobResult *result) {
    LadderResult *own = &contender->results[place->game];
    // This machine and a worker may both have played it.
    if (own->rank && own->rival == place->rival_id && contender->verdict != NO_VERDICT)
        return;
    contender->played += !own->rank;
    contender->has_new_results = true;
    *own = describe(place, job, result);
    int maps = (int)base->setup->open->maps->len;
    g_autoptr(GError) error = NULL;
    if (!store_begin(base->store, &error) ||
        !store_end(
            base->store,
            (!contender->member || tell_student(base, contender, place, job, result, &error)) &&
                ladder_games_save(base->store, contender->id,
                                  contest_map(base->setup->open, place->game % maps),
                                  place->game / maps, own, &error),
            &error))
        refusal_log_failure(error);
}
