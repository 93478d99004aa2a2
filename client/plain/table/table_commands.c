#include "client/plain/table/table_commands.h"

#include <unistd.h>

#include "client/plain/console/output.h"

static bool may_remove_bot(const Parlor__Table *table) {
    for (size_t seat = 0; seat < table->n_seats && table->may_remove_bots; seat++)
        if (table->seats[seat]->bot && *table->seats[seat]->name)
            return true;
    return false;
}

static char *list_commands(const Parlor__Table *table) {
    return g_strconcat(table->may_start ? " `start` begins with those who are here." : "",
                       may_remove_bot(table) ? " `remove NAME` removes a bot." : "",
                       table->may_claim ? " `claim` warns them, and then wins." : "",
                       table->may_abort ? " `abort` ends it with no result." : "", NULL);
}

bool table_commands_are_open(const MatchModel *match) {
    const Parlor__Table *table = match->table;
    return (table->may_start || table->may_claim || table->may_abort || may_remove_bot(table)) &&
           isatty(STDIN_FILENO);
}

void table_commands_announce(const MatchModel *match, const Parlor__Table *before) {
    const Parlor__Table *table = match->table;
    if (!before && *table->summary && table->phase == PARLOR__PHASE__WAITING)
        say("Settings: %s.", table->summary);
    if (*table->note && table->phase == PARLOR__PHASE__PLAYING &&
        !(before && g_str_equal(before->note, table->note))) {
        output_ring_bell();
        say("%s", table->note);
    }
    g_autofree char *now = list_commands(table), *earlier = before ? list_commands(before) : NULL;
    if (table_commands_are_open(match) && g_strcmp0(now, earlier) != 0)
        say("%s", now + 1);
}

static int find_bot(const MatchModel *match, const char *name) {
    for (int seat = 0; seat < match->seats; seat++)
        if (match->table->seats[seat]->bot && g_ascii_strcasecmp(match->names[seat], name) == 0)
            return seat;
    return -1;
}

void table_commands_take(const MatchModel *match, TableRequest *request, Link *link,
                         const char *line) {
    const char *code = match->table->match;
    bool removes = g_ascii_strncasecmp(line, "remove ", strlen("remove ")) == 0;
    int bot = removes ? find_bot(match, line + strlen("remove ")) : -1;
    g_autofree char *commands = list_commands(match->table);
    if (g_ascii_strcasecmp(line, "start") == 0)
        table_request_send_action(link, code, TABLE_ACTION(START));
    else if (g_ascii_strcasecmp(line, "claim") == 0)
        table_request_send_action(link, code, TABLE_ACTION(CLAIM));
    else if (g_ascii_strcasecmp(line, "abort") == 0)
        table_request_send_action(link, code, TABLE_ACTION(ABORT));
    else if (bot >= 0)
        table_request_remove_bot(request, match, bot, link);
    else
        say("%s%s", removes ? "No bot here has that name." : "No move is due.", commands);
}
