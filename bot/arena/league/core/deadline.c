#include "bot/arena/league/core/deadline.h"

#include "common/base/error.h"

#define DATE                                                                                       \
    "(?:(?<year>\\d{4})-(?<month>\\d\\d?)-(?<day>\\d\\d?)|(?<day>\\d\\d?)\\.(?<month>\\d\\d?)\\.(" \
    "?<year>\\d{4}))"
#define CLOCK "(?<hour>\\d\\d?)[:.](?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:\\.\\d+)?)?"
#define ZONE "(?:(?<utc>Z|UTC)|(?<offset>[+-]\\d\\d(?::?\\d\\d)?))"

static int number_at(const GMatchInfo *match, const char *name, int otherwise) {
    g_autofree char *digits = g_match_info_fetch_named(match, name);
    return digits && *digits ? (int)g_ascii_strtoll(digits, NULL, 10) : otherwise;
}

static GTimeZone *zone_of(const GMatchInfo *match) {
    g_autofree char *utc = g_match_info_fetch_named(match, "utc");
    g_autofree char *offset = g_match_info_fetch_named(match, "offset");
    if (offset && *offset)
        return g_time_zone_new_identifier(offset);
    return utc && *utc ? g_time_zone_new_utc() : g_time_zone_new_local();
}

static GDateTime *read_time(const char *text) {
    g_autoptr(GRegex) form = g_regex_new("^" DATE "(?:[T, ]+" CLOCK " *" ZONE "?)?$",
                                         G_REGEX_CASELESS | G_REGEX_DUPNAMES, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_str_is_ascii(text) || !g_regex_match(form, text, 0, &match))
        return NULL;
    g_autoptr(GTimeZone) zone = zone_of(match);
    int hour = number_at(match, "hour", 24), minute = number_at(match, "minute", 0);
    bool ends_day = hour == 24 && minute == 0;
    return zone ? g_date_time_new(zone, number_at(match, "year", 0), number_at(match, "month", 0),
                                  number_at(match, "day", 0), ends_day ? 23 : hour,
                                  ends_day ? 59 : minute,
                                  ends_day ? 59 : number_at(match, "second", 0))
                : NULL;
}

bool deadline_parse(const char *text, int64_t *time, GError **error) {
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    g_autoptr(GDateTime) read = read_time(trimmed);
    *time = read ? g_date_time_to_unix(read) * 1000 : 0;
    return *time > 0 || g_ascii_strcasecmp(trimmed, "none") == 0 ||
           error_usage(error,
                       "--deadline takes a time such as '2027-01-15 23:59', "
                       "2027-01-15T23:59+01:00, a date, or none; not '%s'.",
                       text);
}

char *deadline_describe(int64_t time) {
    g_autoptr(GDateTime) local = g_date_time_new_from_unix_local(time / 1000);
    return g_date_time_format(local, "%F %R %Z");
}
