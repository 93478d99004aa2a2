#include "bot/arena/league/api/league_routes.h"

#include "bot/arena/league/api/access.h"
#include "bot/arena/league/api/member_view.h"
#include "bot/arena/league/api/reply.h"
#include "bot/arena/league/core/starters.h"
#include "bot/strategies/registry.h"
#include "common/http/qr_code.h"

enum {
    MAX_GUESSING_ADDRESSES = 10000
};

static json_t *describe_maps(const LeagueSetup *setup) {
    const Setting *setting = contest_map_setting(setup->game);
    json_t *maps = json_array();
    for (int index = 0; setting && index < (int)setup->open->maps->len; index++) {
        const ContestMap *map = contest_map(setup->open, index);
        g_autofree char *text = league_setup_fixed_map(setup, map);
        json_array_append_new(maps, json_pack("{ss ss?}", "name", map->label, "text", text));
    }
    return maps;
}

static json_t *describe_settings(const LeagueSetup *setup) {
    g_autoptr(Scratch) scratch = scratch_new();
    size_t count;
    Parlor__Setting **list =
        settings_to_wire(contest_map(setup->open, 0)->settings, SETTINGS_ALL, scratch, &count);
    json_t *values = json_object();
    for (size_t index = 0; index < count; index++)
        if (!contest_setting_is_of_map(setup->game, list[index]->key))
            json_object_set_new(values, list[index]->key, json_any_text(list[index]->value));
    return values;
}

json_t *league_routes_describe(const LeagueBase *base) {
    const LeagueSetup *setup = base->setup;
    const Game *game = setup->game;
    json_t *opponents = json_array();
    for (int index = 0; setup->seats > 1 && strategy_at(game, index); index++)
        json_array_append_new(opponents, json_string(strategy_at(game, index)->name));
    json_t *limits = json_pack(
        "{si si si si}", "upload_bytes", (int)league_limits_upload_bytes(base->limits), "files",
        MAX_UPLOAD_FILES, "versions", base->limits->versions, "kept_drafts", MAX_KEPT_DRAFTS);
    return json_pack("{ss ss ss si sb ss so so si si so so so}", "game", game->name, "title",
                     game->title, "rules", game->rules, "seats", setup->seats, "fewer_is_better",
                     game->fewer_is_better, "rank_by", measure_name(setup->open->rank_by),
                     "settings", describe_settings(setup), "maps", describe_maps(setup),
                     "hidden_maps", setup->hidden ? setup->hidden->maps->len : 0, "games",
                     setup->deals, "opponents", opponents, "starters", starters_describe(game),
                     "limits", limits);
}

void league_routes_welcome(const Call *call) {
    const LeagueBase *base = api_of(call)->base;
    reply_now(call->request,
              json_pack("{ss ss sb ss}", "game", base->setup->game->name, "title",
                        base->setup->game->title, "has_roster", base->facts->has_roster, "state",
                        league_state_name(base->facts->state)),
              NULL);
}

// Past the limit the right code is refused too, as a guess would otherwise still be answered.
static bool check_code(const Call *call, GError **error) {
    Api *api = api_of(call);
    const char *address = request_peer(call->request);
    const TokenBucket *known = g_hash_table_lookup(api->guesses, address);
    TokenBucket guesses = known ? *known : (TokenBucket){0};
    if (!access_take_turn(&guesses, api->base->limits->guesses_per_minute, "wrong class codes",
                          error))
        return false;
    if (league_facts_is_code(api->base->facts, call_text(call, "code")))
        return true;
    if (g_hash_table_size(api->guesses) >= MAX_GUESSING_ADDRESSES)
        g_hash_table_remove_all(api->guesses);
    g_hash_table_insert(api->guesses, g_strdup(address), g_memdup2(&guesses, sizeof guesses));
    return refusal_set(error, REFUSAL_WRONG_CODE, "That is not the class code.");
}

static bool check_may_join(const Call *call, GError **error) {
    const LeagueBase *base = api_of(call)->base;
    if (base->facts->has_roster)
        return refusal_set(
            error, REFUSAL_ROSTER_ONLY,
            "This league has a class list. Ask your teacher for your personal link.");
    return check_code(call, error) && access_check_in_time(base, NULL, 0, error) &&
           (members_all(base->members)->len < (guint)base->limits->students ||
            refusal_set(error, REFUSAL_LEAGUE_FULL, "The league is full: it takes %d students.",
                        base->limits->students));
}

void league_routes_join(const Call *call) {
    const LeagueBase *base = api_of(call)->base;
    GError *error = NULL;
    const Member *member = check_may_join(call, &error)
                               ? members_add(base->members, call_text(call, "name"), &error)
                               : NULL;
    if (!member) {
        reply_refuse(call->request, error);
        return;
    }
    league_announce(base, TO_TEACHER, TOPIC_STUDENTS);
    g_autofree char *link = member_view_link(call, member);
    reply_when_safe(
        api_of(call), call->request,
        json_pack("{ss so}", "token", member->token.digits, "link", json_any_text(link)), NULL);
}

void league_routes_about(const Call *call) {
    const Api *api = api_of(call);
    const LeagueFacts *facts = api->base->facts;
    g_autofree char *url =
        call->caller ? NULL : site_address_shared_url(api->address, call->request);
    g_autofree char *qr = url ? qr_code_svg(url) : NULL;
    const char *role = call->caller ? "student" : access_is_teacher(call) ? "teacher" : "board";
    json_t *json = json_pack(
        "{ss ss so so sI ss? so ss?}", "role", role, "state", league_state_name(facts->state),
        "deadline", json_integer_or_null(facts->deadline), "frozen_at",
        json_integer_or_null(facts->frozen_at), "now", (json_int_t)league_now(), "code",
        url && !facts->has_roster ? facts->code : NULL, "url", json_any_text(url), "qr", qr);
    json_object_set_new(json, "warning_help",
                        json_string(site_address_warning_help(api->address, call->request)));
    json_object_update(json, api->description);
    reply_now(call->request, json, NULL);
}

void league_routes_standings(const Call *call) {
    request_answer(call->request, STATUS_OK, "application/json",
                   leaderboard_text(api_of(call)->board, access_is_teacher(call)));
}

void league_routes_events(const Call *call) {
    const Member *member = call->caller;
    audience_add(api_of(call)->audience, call->request,
                 member                    ? member->id
                 : access_is_teacher(call) ? TO_TEACHER
                                           : TO_EVERYBODY);
}
