// The server's paged lists: how to ask for a page, and how a row reads.
#pragma once

#include "client/core/server_message.h"
#include "common/session/link.h"

enum {
    LIST_COLUMNS = 4
};

typedef struct {
    const char *subject; // a game for ratings; a name, or NULL, for a history
    uint64_t from;
    bool follow; // the lobby's next change
} ListQuery;

typedef struct ListKind {
    Parlor__ServerMessage__BodyCase answer;
    const char *json_key;
    const char *when_empty;
    const char *headings[LIST_COLUMNS];
    uint32_t (*request)(Link *link, ListQuery query);
    // Adds copies of a page's rows, to be freed by message_free, and returns its `next`.
    uint64_t (*collect)(const ServerMessage *page, GPtrArray *rows);
    // The caller frees the cells.
    void (*describe)(const void *row, guint index, char *cells[LIST_COLUMNS]);
    const struct ListKind *tournaments; // the list of those that goes with it; may be NULL
} ListKind;

extern const ListKind lobby_list;   // of Table
extern const ListKind history_list; // of PastMatch
extern const ListKind ratings_list; // of Rating
// Both of Tournament.
extern const ListKind tournament_list, past_tournament_list;
