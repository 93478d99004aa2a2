// What the host can do to an account. Each change is on the disk when its function returns.
#pragma once

#include "server/app/committer.h"
#include "server/room/room.h"

// The parts of a server that the host's commands reach.
typedef struct {
    MatchIndex *matches;
    Players *players;
    Clients *clients;
    Committer *committer;
    Room *room;
} HostTargets;

// Both close the account's connections. After a reset its seats wait for it.
bool account_admin_reset(const HostTargets *targets, const char *name,
                         const uint8_t public_key[PUBLIC_KEY_BYTES], GError **error);
bool account_admin_remove(const HostTargets *targets, const char *name, GError **error);
