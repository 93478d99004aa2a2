#include "client/web/visitor/limits.h"

#define LIMIT(field, standard) LIMIT_FIELD(WebLimits, field), standard, 0, G_MAXINT

const LimitEntry web_limit_table[] = {
    HTTP_LIMIT_ENTRIES(WebLimits),
    {LIMIT(visitors, 800), .help = "in the room at once"},
    {LIMIT(visitors_per_address, 400), .help = "in the room from one address"},
    {LIMIT(bots, 1000), .help = "built-in bots that visitors have started"},
    {LIMIT(bots_per_visitor, 15), .help = "built-in bots that one visitor has started"},
    {LIMIT(bots_kept_ms, 15000), .help = "until an absent visitor's bots may make way for others"},
    {LIMIT(idle_ms, 300000), .help = "for a visitor with no stream to come back"},
    {0},
};

bool web_limits_parse(char *const *arguments, WebLimits *limits, GError **error) {
    limits->http.body_bytes = MAX_BODY_BYTES;
    limit_table_set_defaults(web_limit_table, limits, false);
    return limit_table_parse(web_limit_table, limits, arguments, error);
}
