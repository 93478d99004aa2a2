#include "bot/arena/league/api/practice_routes.h"

#include "bot/arena/league/api/access.h"
#include "bot/arena/league/api/reply.h"
#include "bot/arena/league/api/review_routes.h"
#include "bot/arena/league/core/upload.h"
#include "bot/arena/league/play/game_report.h"
#include "bot/arena/league/practice/version_duel.h"
#include "bot/arena/league/store/versions.h"
#include "common/base/message.h"

typedef struct {
    Api *api;
    Request *request;
    int64_t owner; // the member's id, negated where the teacher has asked
    int seat;
    json_t *terms; // as the answer repeats them
    LoadedBot *bot, *opponent;
    PracticeGame *game;
} Try;

static void try_free(Try *attempt) {
    g_hash_table_remove(attempt->api->tries, attempt);
    lane_unload(attempt->bot);
    lane_unload(attempt->opponent);
    json_decref(attempt->terms);
    g_free(attempt);
}

static void end_tries(Api *api, int64_t owner, bool also_begun, const char *why) {
    g_autoptr(GList) tries = g_hash_table_get_keys(api->tries);
    for (const GList *link = tries; link; link = link->next) {
        Try *attempt = link->data;
        if ((owner != TO_EVERYBODY && attempt->owner != owner) ||
            (!also_begun && practice_game_has_begun(attempt->game)))
            continue;
        practice_game_give_up(attempt->game);
        reply_refuse(attempt->request, g_error_new_literal(REFUSAL_ERROR, REFUSAL_REPLACED, why));
        try_free(attempt);
    }
}

static void note_last_try(const LeagueBase *base, int64_t owner, const json_t *check) {
    Member *member = members_find(base->members, owner);
    if (!member)
        return;
    g_autoptr(GError) error = NULL;
    json_t *note =
        json_pack("{sI ss ss?}", "at", (json_int_t)league_now(), "verdict",
                  json_text_at(check, "verdict"), "problem", json_text_at(check, "problem"));
    if (!members_set_last_try(base->members, member, note, &error))
        refusal_log_failure(error);
    league_announce(base, TO_TEACHER, TOPIC_STUDENTS);
}

static void on_try_over(void *context, const Job *job, const JobResult *result,
                        const GError *error) {
    Try *attempt = context;
    if (error) {
        g_autoptr(json_t) check = game_report_failed_check(error->message);
        note_last_try(attempt->api->base, attempt->owner, check);
        reply_refuse(attempt->request, g_error_copy(error));
    } else {
        json_t *game = game_report_new(job, result, attempt->seat);
        json_object_update_new(game, g_steal_pointer(&attempt->terms));
        note_last_try(attempt->api->base, attempt->owner, json_object_get(game, "check"));
        reviews_offer(attempt->api->reviews, attempt->owner, game, result->record);
        reply_with_game(attempt->api, attempt->request, game, message_copy(result->record));
    }
    try_free(attempt);
}

static GPtrArray *read_source(const Call *call, const json_t *source, int *version,
                              GError **error) {
    const LeagueBase *base = api_of(call)->base;
    int64_t number = json_integer_at(source, "version");
    *version = (int)number;
    if (!number)
        return upload_from_json(json_object_get(source, "files"),
                                league_limits_upload_bytes(base->limits), error);
    int64_t id = versions_find(base->store, call->caller, number, NULL, error);
    g_autoptr(GBytes) packed = id ? versions_files(base->store, id, error) : NULL;
    return packed ? upload_from_packed(packed) : NULL;
}

static bool read_terms(const Call *call, PracticeTerms *terms, GError **error) {
    const LeagueBase *base = api_of(call)->base;
    Member *member = call->caller;
    return (access_is_teacher(call) ||
            access_take_turn(&member->tries, base->limits->tries_per_minute, "tries", error)) &&
           practice_terms_read(terms, base->setup, call->body, error);
}

static void start_try(const Call *call, const PracticeTerms *terms, GPtrArray *files) {
    Api *api = api_of(call);
    int64_t owner = access_viewer(call);
    end_tries(api, owner, false, "A newer try has taken the place of this one.");
    const char *map;
    const Settings *settings = practice_terms_settings(terms, api->base->setup, 0, &map);
    Lane *lane = practice_lane(api->practice);
    Try *attempt = g_new(Try, 1);
    *attempt = (Try){.api = api,
                     .owner = owner,
                     .seat = terms->seat,
                     .terms = json_pack("{ss? ss ss?}", "map", map, "deal", terms->deal, "opponent",
                                        terms->opponent),
                     .bot = lane_load_files(lane, files),
                     .opponent = terms->opponent ? lane_load_named(lane, terms->opponent) : NULL};
    attempt->game = practice_play(api->practice, &(PracticeWish){.owner = owner,
                                                                 .bot = attempt->bot,
                                                                 .opponent = attempt->opponent,
                                                                 .opponent_name = terms->opponent,
                                                                 .settings = settings,
                                                                 .deal = terms->deal,
                                                                 .seat = terms->seat,
                                                                 .over = on_try_over,
                                                                 .context = attempt});
    g_hash_table_add(api->tries, attempt);
    reply_later(call->request, &attempt->request);
    request_allow_ms(call->request, MAX_TRY_WAIT_MS);
}

void practice_routes_try(const Call *call) {
    GError *error = NULL;
    g_auto(PracticeTerms) terms = {0};
    int version;
    g_autoptr(GPtrArray) files =
        read_terms(call, &terms, &error) ? read_source(call, call->body, &version, &error) : NULL;
    if (files)
        start_try(call, &terms, files);
    else
        reply_refuse(call->request, error);
}

void practice_routes_start_comparison(const Call *call) {
    Api *api = api_of(call);
    const Member *member = call->caller;
    GError *error = NULL;
    g_auto(PracticeTerms) terms = {0};
    int versions[2];
    g_autoptr(GPtrArray) first =
        read_terms(call, &terms, &error)
            ? read_source(call, json_object_get(call->body, "a"), &versions[0], &error)
            : NULL;
    g_autoptr(GPtrArray) second =
        first ? read_source(call, json_object_get(call->body, "b"), &versions[1], &error) : NULL;
    if (!second) {
        reply_refuse(call->request, error);
        return;
    }
    DuelSide sides[] = {{first, versions[0]}, {second, versions[1]}};
    VersionDuel *duel = version_duel_new(api->base, api->practice, member->id, sides, &terms);
    g_hash_table_insert(api->duels, GSIZE_TO_POINTER(member->id), duel);
    reply_now(call->request, version_duel_describe(duel), NULL);
}

void practice_routes_read_comparison(const Call *call) {
    const Member *member = call->caller;
    const VersionDuel *duel =
        g_hash_table_lookup(api_of(call)->duels, GSIZE_TO_POINTER(member->id));
    GError *error = NULL;
    if (!duel)
        refusal_set(&error, REFUSAL_NOT_FOUND, "You have started no comparison.");
    reply_now(call->request, duel ? version_duel_describe(duel) : NULL, error);
}

void practice_routes_end(Api *api, int64_t member) {
    end_tries(api, member, true, "The try was ended.");
    end_tries(api, -member, true, "The try was ended.");
    if (member == TO_EVERYBODY)
        g_hash_table_remove_all(api->duels);
    else
        g_hash_table_remove(api->duels, GSIZE_TO_POINTER(member));
}
