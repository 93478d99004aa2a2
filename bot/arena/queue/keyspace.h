// Where a competition lies in Redis. A coordinator opens a new keyspace each time that it connects,
// and fills it from scratch, so nothing that Redis holds is ever needed again.
//
//   parlor:session      "VERSION ID LEASE_S SANDBOXED" of the keyspace that workers should serve
//   parlor:ID:entrants  a list of QueueEntrant
//   parlor:ID:jobs      a stream of QueueJob, read by one group; an entry's ID is "TICKET-0"
//   parlor:ID:results   a stream of QueueResult
#pragma once

#include <glib.h>
#include <stdbool.h>

#define KEYSPACE_KEY "parlor:session"
#define WORKERS_GROUP "workers"

enum {
    KEYSPACE_TEXT_BYTES = 128
};

// Plain data; zeroed, it is no keyspace.
typedef struct {
    char text[KEYSPACE_TEXT_BYTES]; // the value of KEYSPACE_KEY
    char entrants[KEYSPACE_TEXT_BYTES], jobs[KEYSPACE_TEXT_BYTES], results[KEYSPACE_TEXT_BYTES];
    int lease_s;
    bool sandboxed;
} Keyspace;

Keyspace keyspace_new(int lease_s, bool sandboxed);
// The error says so if the keyspace is of another version of Parlor.
bool keyspace_read(Keyspace *keyspace, const char *text, GError **error);
