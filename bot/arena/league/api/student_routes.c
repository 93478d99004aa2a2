#include "bot/arena/league/api/student_routes.h"

#include "bot/arena/league/api/access.h"
#include "bot/arena/league/api/member_view.h"
#include "bot/arena/league/api/reply.h"
#include "bot/arena/league/api/review_routes.h"
#include "bot/arena/league/core/upload.h"
#include "bot/arena/league/store/drafts.h"
#include "bot/arena/league/store/versions.h"

void student_routes_me(const Call *call) {
    GError *error = NULL;
    json_t *json = member_view_whole(call, call->caller, &error);
    reply_now(call->request, json, error);
}

static json_t *set_nickname(const Call *call, GError **error) {
    const Api *api = api_of(call);
    Member *member = call->caller;
    // Each change has the standings computed, so it costs as much as a hand-in.
    if (!access_check_in_time(api->base, NULL, 0, error) ||
        !access_take_turn(&member->hand_ins, api->base->limits->hand_ins_per_minute, "changes",
                          error) ||
        !members_set_nickname(api->base->members, member, call_text(call, "nickname"), error) ||
        !leaderboard_update_now(api->board, error))
        return NULL;
    league_announce(api->base, member->id, TOPIC_ME);
    return member_view_whole(call, member, error);
}

void student_routes_nickname(const Call *call) {
    GError *error = NULL;
    json_t *json = set_nickname(call, &error);
    reply_when_safe(api_of(call), call->request, json, error);
}

// The store has the rival's key.
static json_t *name_rival(const Api *api, json_t *object, const char *key) {
    const Contender *rival = ladder_find(api->ladder, json_integer_at(object, key));
    if (json_integer_at(object, key))
        json_object_set_new(object, key,
                            json_string(rival ? contender_name(rival) : "a former rival"));
    return json_object_get(object, key);
}

static json_t *describe_version(const Api *api, const Member *member, int64_t number,
                                GError **error) {
    Store *store = api->base->store;
    int64_t id = versions_find(store, member, number, NULL, error);
    g_autoptr(GBytes) packed = id ? versions_files(store, id, error) : NULL;
    g_autoptr(json_t) games = packed ? ladder_games_list_kept(store, id, error) : NULL;
    g_autoptr(json_t) found =
        games ? member_view_versions(api, member, number, number, error) : NULL;
    if (!found)
        return NULL;
    for (size_t index = 0; index < json_array_size(games); index++)
        name_rival(api, json_array_get(games, index), "rival");
    g_autoptr(GPtrArray) files = upload_from_packed(packed);
    json_t *version = json_incref(json_array_get(found, 0));
    json_object_set_new(version, "files", upload_to_json(files));
    json_object_set(version, "kept_games", games);
    return version;
}

void student_routes_version(const Call *call) {
    GError *error = NULL;
    json_t *json =
        describe_version(api_of(call), call->caller, access_number(call, "number"), &error);
    reply_now(call->request, json, error);
}

static json_t *choose(const Call *call, GError **error) {
    const Api *api = api_of(call);
    Member *member = call->caller;
    int before = member->counts;
    if (!access_check_in_time(api->base, member, league_now(), error) ||
        !access_take_turn(&member->hand_ins, api->base->limits->hand_ins_per_minute, "changes",
                          error) ||
        !versions_choose(api->base->store, member, json_integer_at(call->body, "version"), error))
        return NULL;
    if (member->counts != before)
        ladder_take_version(api->ladder, member);
    league_announce(api->base, member->id, TOPIC_ME);
    return member_view_whole(call, member, error);
}

void student_routes_choose(const Call *call) {
    GError *error = NULL;
    json_t *json = choose(call, &error);
    reply_when_safe(api_of(call), call->request, json, error);
}

void student_routes_game(const Call *call) {
    const Api *api = api_of(call);
    GError *error = NULL;
    Record *record = NULL;
    json_t *game = ladder_games_read_kept(api->base->store, call->caller, access_number(call, "id"),
                                          &record, &error);
    if (!game) {
        reply_refuse(call->request, error);
        return;
    }
    const json_t *seats = json_object_get(game, "seats");
    size_t seat = (size_t)json_integer_at(game, "seat");
    json_object_set_new(json_array_get(seats, seat), "name",
                        json_string(member_shown_name(call->caller)));
    json_object_set(json_array_get(seats, 1 - seat), "name", name_rival(api, game, "opponent"));
    reviews_offer(api->reviews, access_viewer(call), game, record);
    reply_with_game(api, call->request, game, record);
}

void student_routes_read_draft(const Call *call) {
    GError *error = NULL;
    json_t *json = drafts_read(api_of(call)->base->store, call->caller,
                               access_number(call, "revision"), &error);
    reply_now(call->request, json, error);
}

static void reply_to_draft_change(const Call *call, json_t *json, GError *error) {
    if (json)
        league_announce(api_of(call)->base, ((Member *)call->caller)->id, TOPIC_DRAFT);
    reply_when_safe(api_of(call), call->request, json, error);
}

void student_routes_save_draft(const Call *call) {
    const LeagueBase *base = api_of(call)->base;
    GError *error = NULL;
    g_autoptr(GPtrArray) files = upload_from_json(json_object_get(call->body, "files"),
                                                  league_limits_upload_bytes(base->limits), &error);
    g_autoptr(GBytes) packed = files ? upload_pack(files) : NULL;
    DraftSave save = {packed, json_integer_at(call->body, "base"),
                      json_is_true(json_object_get(call->body, "keep"))};
    json_t *json = packed ? drafts_save(base->store, call->caller, &save, &error) : NULL;
    reply_to_draft_change(call, json, error);
}

void student_routes_discard_draft(const Call *call) {
    GError *error = NULL;
    json_t *json = drafts_discard(api_of(call)->base->store, call->caller,
                                  json_integer_at(call->body, "revision"), &error);
    reply_to_draft_change(call, json, error);
}
