#include "server/match/finished_table.h"

void finished_table_keep_or_dismiss(MatchIndex *matches, Match *match, Client *client) {
    if (client->bot ||
        !(match_seats_held_by(match, client) || match_member(match, client)->watches))
        match_remove_member(match, client);
    int finished = 0;
    for (guint i = client->matches->len; i > 0 && !client->bot; i--) {
        Match *other = client->matches->pdata[i - 1];
        if (other == match || match_is_unfinished(other) ||
            ++finished < FINISHED_TABLES_PER_CONNECTION)
            continue;
        match_remove_member(other, client);
        match_index_settle(matches, other);
    }
}

void finished_table_clear(MatchIndex *matches, Match *match) {
    for (guint i = match->members->len; i > 0; i--)
        finished_table_keep_or_dismiss(matches, match,
                                       g_array_index(match->members, MatchMember, i - 1).client);
    match_index_settle(matches, match);
}
