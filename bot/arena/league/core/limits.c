#include "bot/arena/league/core/limits.h"

#include "common/base/limits.h"

const LimitEntry league_limit_table[] = {
    // Any more could not all meet at the close.
    {LIMIT_FIELD(LeagueLimits, students), 1000, 1, 1400,
     .help = "who can join with the class code"},
    {LIMIT_FIELD(LeagueLimits, versions), 500, 1, 100000, .help = "of one student"},
    {LIMIT_FIELD(LeagueLimits, upload_kb), 4096, 1, 16384,
     .help = "of one upload, both as it is sent and unpacked"},
    {LIMIT_FIELD(LeagueLimits, student_mb), 64, 1, 100000, .help = "of one student's versions"},
    {LIMIT_FIELD(LeagueLimits, hand_ins_per_minute), 20, 1, LIMIT_UNLIMITED,
     .help = "from one student"},
    {LIMIT_FIELD(LeagueLimits, tries_per_minute), 60, 1, LIMIT_UNLIMITED,
     .help = "from one student; comparisons count too"},
    {LIMIT_FIELD(LeagueLimits, requests_per_minute), 3000, 1, LIMIT_UNLIMITED,
     .help = "of any kind, from one student"},
    {LIMIT_FIELD(LeagueLimits, guesses_per_minute), 30, 1, LIMIT_UNLIMITED,
     .help = "wrong class codes from one address"},
    HTTP_LIMIT_ENTRIES(LeagueLimits),
    {0},
};

bool league_limits_parse(char *const *arguments, LeagueLimits *limits, GError **error) {
    limit_table_set_defaults(league_limit_table, limits, false);
    if (!limit_table_parse(league_limit_table, limits, arguments, error))
        return false;
    // Files grow as JSON, and a map may come with them.
    limits->http.body_bytes = 2 * (int)league_limits_upload_bytes(limits) + 2 * MAX_SETTING_BYTES;
    return true;
}
