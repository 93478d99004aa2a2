// A student and their versions, as the API shows them. The caller frees what these return.
#pragma once

#include "bot/arena/league/api/api.h"

char *member_view_link(const Call *call, const Member *member);
// Those with numbers in that range.
json_t *member_view_versions(const Api *api, const Member *member, int64_t from, int64_t to,
                             GError **error);
// Without `versions`.
json_t *member_view_outline(const Call *call, const Member *member, GError **error);
json_t *member_view_whole(const Call *call, const Member *member, GError **error);
