#include "bot/arena/league/api/member_view.h"

#include "bot/arena/league/api/access.h"
#include "bot/arena/league/api/result_routes.h"
#include "bot/arena/league/play/game_report.h"
#include "bot/arena/league/store/versions.h"

char *member_view_link(const Call *call, const Member *member) {
    g_autofree char *url = site_address_shared_url(api_of(call)->address, call->request);
    return g_strconcat(url, "#", member->token.digits, NULL);
}

json_t *member_view_versions(const Api *api, const Member *member, int64_t from, int64_t to,
                             GError **error) {
    json_t *versions = versions_describe(api->base->store, member, from, to, error);
    // This is not stored, as it ends when the machine is mended.
    const Contender *contender = ladder_find(api->ladder, member->id);
    if (contender && contender->cannot_run && member->counts >= from)
        json_object_set_new(json_array_get(versions, (size_t)(member->counts - from)), "check",
                            game_report_failed_check(contender->cannot_run));
    return versions;
}

json_t *member_view_outline(const Call *call, const Member *member, GError **error) {
    const Api *api = api_of(call);
    g_autoptr(json_t) counting =
        member_view_versions(api, member, member->counts, member->counts, error);
    int64_t fallback;
    if (!counting || !versions_find_fallback(api->base->store, member, &fallback, error))
        return NULL;
    g_autofree char *link = member_view_link(call, member);
    json_t *place = leaderboard_row(api->board, member, access_is_teacher(call));
    bool has_page = api->base->facts->state == LEAGUE_CLOSED && place;
    return json_pack(
        "{sI ss ss? so so so sb so si sO? so sO? sO so}", "id", (json_int_t)member->id, "name",
        member->name, "nickname", member->nickname, "link", json_any_text(link), "deadline",
        json_integer_or_null(access_deadline(api->base, member)), "extension",
        json_integer_or_null(member->extension), "may_hand_in",
        access_check_in_time(api->base, member, league_now(), NULL), "counts",
        json_integer_or_null(member->counts), "version_count", member->version_count, "latest",
        json_array_get(counting, 0), "fallback", json_integer_or_null(fallback), "place", place,
        "last_try", member->last_try, "result_url",
        has_page ? result_routes_url(&member->token, "page.html") : json_null());
}

json_t *member_view_whole(const Call *call, const Member *member, GError **error) {
    g_autoptr(json_t) json = member_view_outline(call, member, error);
    json_t *versions = json ? member_view_versions(api_of(call), member, 1, G_MAXINT, error) : NULL;
    return json_object_set_new(json, "versions", versions) == 0 ? g_steal_pointer(&json) : NULL;
}
