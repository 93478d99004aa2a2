#include "server/lobby/match_quota.h"

bool match_quota_check_room_to_join(Client *client) {
    int limit = client->context->options.limits.matches_per_connection;
    int unfinished = (int)client->matches->len;
    for (guint i = 0; i < client->matches->len && unfinished >= limit; i++)
        unfinished -= !match_is_unfinished(client->matches->pdata[i]);
    return unfinished < limit ||
           connection_refuse(client->connection, REFUSAL(LIMIT), NULL,
                             "One connection can be in at most %d matches at once.", limit);
}

bool match_quota_check_room_to_create(MatchIndex *matches, Client *client) {
    const ServerContext *context = client->context;
    const ServerLimits *limits = &context->options.limits;
    if (match_index_unfinished(matches)->length >= (guint)limits->matches)
        return connection_refuse(client->connection, REFUSAL(LIMIT), NULL,
                                 "The server is at its limit of %d matches.", limits->matches);
    if (connection_quota(client->connection)->matches >= limits->matches_per_address)
        return connection_refuse(client->connection, REFUSAL(LIMIT), NULL,
                                 "Your address is at its limit of %d matches.",
                                 limits->matches_per_address);
    return match_quota_check_room_to_join(client);
}
