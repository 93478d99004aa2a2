#include "bot/arena/league/api/access.h"

#include <sodium.h>
#include <string.h>

#include "bot/arena/league/api/reply.h"
#include "common/base/clock.h"

#define SCHEME "Bearer "

static const char *token_of(const Call *call) {
    const char *header = request_header(call->request, "Authorization");
    if (!header || g_ascii_strncasecmp(header, SCHEME, strlen(SCHEME)) != 0)
        return "";
    return header + strlen(SCHEME) + strspn(header + strlen(SCHEME), " ");
}

static bool has_token(const Call *call, const Token *token) {
    return strlen(token_of(call)) == TOKEN_DIGITS &&
           sodium_memcmp(token_of(call), token->digits, TOKEN_DIGITS) == 0;
}

bool access_is_teacher(const Call *call) {
    return has_token(call, &api_of(call)->base->facts->teacher);
}

static bool turn_away(const Call *call, Refusal refusal, const char *sentence) {
    GError *error = NULL;
    refusal_set(&error, refusal, "%s", sentence);
    reply_refuse(call->request, error);
    return false;
}

bool access_admit_anybody(Call *call) {
    const LeagueBase *base = api_of(call)->base;
    Member *member = call->caller = members_find_by_token(base->members, token_of(call));
    if (!member)
        return access_is_teacher(call) || has_token(call, &base->facts->board) ||
               turn_away(call, REFUSAL_UNAUTHORIZED,
                         "This link is not valid here. Ask your teacher for your personal link.");
    GError *error = NULL;
    if (access_take_turn(&member->requests, base->limits->requests_per_minute, "requests", &error))
        return true;
    reply_refuse(call->request, error);
    return false;
}

bool access_admit_student(Call *call) {
    return access_admit_anybody(call) &&
           (call->caller || turn_away(call, REFUSAL_FORBIDDEN, "Only a student can do that."));
}

bool access_admit_teacher(Call *call) {
    return access_admit_anybody(call) &&
           (access_is_teacher(call) ||
            turn_away(call, REFUSAL_FORBIDDEN, "Only the teacher can do that."));
}

bool access_admit_to_student(Call *call) {
    g_autofree char *student = request_parameter(call->request, "student");
    if (!student)
        return access_admit_student(call);
    return access_admit_teacher(call) &&
           ((call->caller =
                 members_find(api_of(call)->base->members, access_number(call, "student"))) ||
            turn_away(call, REFUSAL_NOT_FOUND, "There is no such student."));
}

int64_t access_viewer(const Call *call) {
    const Member *member = call->caller;
    return access_is_teacher(call) ? -member->id : member->id;
}

int64_t access_number(const Call *call, const char *name) {
    g_autofree char *text = request_parameter(call->request, name);
    gint64 number = 0;
    return text && g_ascii_string_to_signed(text, 10, 1, G_MAXINT64, &number, NULL) ? number : 0;
}

bool access_take_turn(TokenBucket *bucket, int per_minute, const char *what, GError **error) {
    return token_bucket_take(bucket, (TokenRate){per_minute / 60.0, 60}, 1, clock_now_ms()) ||
           refusal_set(error, REFUSAL_TOO_FAST, "The limit on %s is %d a minute. Wait a little.",
                       what, per_minute);
}

int64_t access_deadline(const LeagueBase *base, const Member *member) {
    return base->facts->deadline ? MAX(base->facts->deadline, member->extension) : 0;
}

bool access_check_in_time(const LeagueBase *base, const Member *member, int64_t at,
                          GError **error) {
    if (base->facts->state != LEAGUE_OPEN)
        return refusal_set(error, REFUSAL_CLOSED, "The league is closed.");
    return !member || !access_deadline(base, member) || at <= access_deadline(base, member) ||
           refusal_set(error, REFUSAL_PAST_DEADLINE,
                       "The deadline has passed. Your teacher can extend it.");
}
