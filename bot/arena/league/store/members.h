// The league's students, in memory and in the store. Each change is stored before it is made.
#pragma once

#include "bot/arena/contest/contest.h"
#include "bot/arena/league/store/league_facts.h"
#include "common/net/token_bucket.h"

// Plain data, which only this folder changes, down to `last_try`.
typedef struct {
    int64_t id;
    char *name;                   // unique
    char *nickname;               // may be NULL
    char *roster_key, *roster_id; // NULL for one who is not from the roster
    Token token;
    int64_t extension; // a deadline of their own, or 0
    int counts;        // the number of the version that does, or 0
    int version_count;
    int64_t version_bytes;
    json_t *last_try;

    TokenBucket requests, hand_ins, tries;
    int uploads_in_hand;
} Member;

typedef struct Members Members;

// The names of the contest's entrants are not free. It and the store outlive the members.
Members *members_load(Store *store, const Contest *bots_to_beat, GError **error);
void members_free(Members *members);

// In the order in which they came.
const GPtrArray *members_all(const Members *members);
// NULL if there is none.
Member *members_find(const Members *members, int64_t id);
Member *members_find_by_token(const Members *members, const char *token);

static inline const char *member_shown_name(const Member *member) {
    return member->nickname ? member->nickname : member->name;
}

Member *members_add(Members *members, const char *name, GError **error);
// Adds the RosterRows that are new. Nobody is removed.
bool members_take_roster(Members *members, const GPtrArray *roster, GError **error);
// With all their drafts, versions and games. It frees the member.
bool members_remove(Members *members, Member *member, GError **error);

// An empty one is none.
bool members_set_nickname(Members *members, Member *member, const char *nickname, GError **error);
bool members_set_extension(Members *members, Member *member, int64_t deadline, GError **error);
bool members_renew_token(Members *members, Member *member, GError **error);
// Takes over the JSON.
bool members_set_last_try(Members *members, Member *member, json_t *last_try, GError **error);
