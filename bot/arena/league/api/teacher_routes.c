#include "bot/arena/league/api/teacher_routes.h"

#include "bot/arena/league/api/access.h"
#include "bot/arena/league/api/member_view.h"
#include "bot/arena/league/api/practice_routes.h"
#include "bot/arena/league/api/reply.h"
#include "bot/arena/league/api/result_routes.h"
#include "bot/arena/league/api/review_routes.h"
#include "bot/arena/roster/csv.h"
#include "common/base/text.h"

// The years 2000 and 3000, so that a time in seconds is not taken for one in 1970.
static const int64_t EARLIEST_TIME = 946684800000, LATEST_TIME = 32503680000000;

static json_t *find_stuck(const json_t *student) {
    const json_t *version = json_object_get(student, "latest"),
                 *tried = json_object_get(student, "last_try");
    bool is_try_later = json_integer_at(tried, "at") > json_integer_at(version, "at");
    return json_any_text(
        json_text_at(is_try_later ? tried : json_object_get(version, "check"), "problem"));
}

static json_t *describe_close(const Api *api) {
    const LeagueFacts *facts = api->base->facts;
    if (facts->state == LEAGUE_OPEN)
        return json_null();
    bool is_closed = facts->state == LEAGUE_CLOSED;
    g_autofree char *top = g_canonicalize_filename(api->base->folder, NULL);
    g_autofree char *folder = g_build_filename(top, LEAGUE_RESULTS_FOLDER, NULL);
    return json_pack("{ss ss? so so? so?}", "progress", closing_progress(api->closing), "error",
                     closing_failure(api->closing), "folder", json_any_text(folder), "report_url",
                     is_closed ? result_routes_url(&facts->teacher, "report.html") : NULL,
                     "grades_url",
                     is_closed ? result_routes_url(&facts->teacher, "grades.csv") : NULL);
}

void teacher_routes_students(const Call *call) {
    const Api *api = api_of(call);
    const GPtrArray *members = members_all(api->base->members);
    g_autoptr(json_t) students = json_array();
    for (guint index = 0; index < members->len; index++) {
        GError *error = NULL;
        json_t *student = member_view_outline(call, members->pdata[index], &error);
        if (!student) {
            reply_refuse(call->request, error);
            return;
        }
        json_object_set_new(student, "stuck", find_stuck(student));
        json_array_append_new(students, student);
    }
    g_autofree char *url = site_address_shared_url(api->address, call->request);
    g_autofree char *board = g_strconcat(url, "board#", api->base->facts->board.digits, NULL);
    reply_now(call->request,
              json_pack("{sO so so}", "students", students, "board_link", json_any_text(board),
                        "close", describe_close(api)),
              NULL);
}

void teacher_routes_links(const Call *call) {
    const GPtrArray *members = members_all(api_of(call)->base->members);
    GString *csv = g_string_new(BYTE_ORDER_MARK "name,id,link\r\n");
    for (guint index = 0; index < members->len; index++) {
        const Member *member = members->pdata[index];
        g_autofree char *link = member_view_link(call, member);
        csv_append_text(csv, member->name);
        csv_append_text(g_string_append_c(csv, ','), member->roster_id);
        csv_append_text(g_string_append_c(csv, ','), link);
        g_string_append(csv, "\r\n");
    }
    g_autoptr(GBytes) body = g_string_free_to_bytes(csv);
    request_answer(call->request, STATUS_OK, "text/csv; charset=utf-8", body);
}

// Takes a step that has no answer but that it was done.
static void act(const Call *call, bool (*step)(const Call *call, GError **error)) {
    GError *error = NULL;
    bool is_done = step(call, &error);
    if (is_done)
        league_announce(api_of(call)->base, TO_EVERYBODY, TOPIC_LEAGUE | TOPIC_ME);
    reply_when_safe(api_of(call), call->request, is_done ? json_object() : NULL, error);
}

static Member *find_student(const Call *call, GError **error) {
    Member *member =
        members_find(api_of(call)->base->members, json_integer_at(call->body, "student"));
    if (!member)
        refusal_set(error, REFUSAL_NOT_FOUND, "There is no such student.");
    return member;
}

static bool set_deadline(const Call *call, GError **error) {
    const LeagueBase *base = api_of(call)->base;
    const json_t *given = json_object_get(call->body, "deadline");
    const json_t *student = json_object_get(call->body, "student");
    int64_t deadline = json_integer_value(given);
    if (!json_is_null(given) && (deadline < EARLIEST_TIME || deadline > LATEST_TIME))
        return refusal_set(error, REFUSAL_BAD_REQUEST,
                           "`deadline` must be null, or a time in milliseconds since 1970.");
    if (!access_check_in_time(base, NULL, 0, error))
        return false;
    if (student && !json_is_null(student)) {
        Member *member = find_student(call, error);
        return member && members_set_extension(base->members, member, deadline, error);
    }
    LeagueFacts changed = *base->facts;
    changed.deadline = deadline;
    return league_facts_save(base->store, base->facts, &changed, error);
}

void teacher_routes_deadline(const Call *call) {
    act(call, set_deadline);
}

static bool freeze(const Call *call, GError **error) {
    const Api *api = api_of(call);
    const json_t *frozen = json_object_get(call->body, "frozen");
    if (!json_is_boolean(frozen))
        return refusal_set(error, REFUSAL_BAD_REQUEST, "`frozen` must be true or false.");
    if (api->base->facts->state == LEAGUE_CLOSED)
        return refusal_set(error, REFUSAL_CLOSED, "The league is closed.");
    return leaderboard_freeze(api->board, json_is_true(frozen), error);
}

void teacher_routes_freeze(const Call *call) {
    act(call, freeze);
}

void teacher_routes_add(const Call *call) {
    const LeagueBase *base = api_of(call)->base;
    GError *error = NULL;
    const Member *member = access_check_in_time(base, NULL, 0, &error)
                               ? members_add(base->members, call_text(call, "name"), &error)
                               : NULL;
    json_t *json = member ? member_view_whole(call, member, &error) : NULL;
    league_announce(base, TO_TEACHER, TOPIC_STUDENTS);
    reply_when_safe(api_of(call), call->request, json, error);
}

void teacher_routes_new_link(const Call *call) {
    const Api *api = api_of(call);
    GError *error = NULL;
    Member *member = find_student(call, &error);
    if (!member || !members_renew_token(api->base->members, member, &error)) {
        reply_refuse(call->request, error);
        return;
    }
    audience_dismiss(api->audience, member->id);
    league_announce(api->base, TO_TEACHER, TOPIC_STUDENTS);
    g_autofree char *link = member_view_link(call, member);
    reply_when_safe(api, call->request, json_pack("{so}", "link", json_any_text(link)), NULL);
}

// After the close, the results are written again without them. That is stored first, so that a
// restart cannot leave them there. The checkpoint takes their data out of the store's log.
static bool remove_student(const Call *call, GError **error) {
    Api *api = api_of(call);
    Member *member = find_student(call, error);
    if (!member || (api->base->facts->state != LEAGUE_OPEN && !closing_begin(api->closing, error)))
        return false;
    int64_t id = member->id;
    if (!members_remove(api->base->members, member, error))
        return false;
    ladder_remove(api->ladder, id);
    practice_routes_end(api, id);
    reviews_forget(api->reviews, id);
    audience_dismiss(api->audience, id);
    return leaderboard_update_now(api->board, error) && store_checkpoint(api->base->store, error);
}

void teacher_routes_remove(const Call *call) {
    act(call, remove_student);
}

static bool close_league(const Call *call, GError **error) {
    const Api *api = api_of(call);
    bool has_begun = api->base->facts->state != LEAGUE_OPEN && !closing_failure(api->closing);
    return has_begun || closing_begin(api->closing, error);
}

void teacher_routes_close(const Call *call) {
    act(call, close_league);
}
