// How the user wants to come to a table: by making a match, joining one or watching one.
#pragma once

#include "client/core/match_model.h"
#include "client/core/opponents.h"

#define DEFAULT_OPPONENT "casual"

typedef enum {
    REQUEST_CREATE,
    REQUEST_JOIN,
    REQUEST_WATCH,
} TableRequestKind;

// It owns all that it points to.
typedef struct {
    TableRequestKind kind;
    char *code; // to join or watch; NULL joins any open seat
    Settings *settings;
    int seats;
    int own_seats;
    GPtrArray *bots; // a BOT for each seat that we fill
    bool unlisted;
    char *seed;
    char *rematch_of;
    guint bots_started;
    int open_at_last_start;
} TableRequest;

// Takes the settings. The match has the game's fewest seats, of which one is ours.
TableRequest *table_request_to_create(Settings *settings);
// `code` is as the user typed it.
TableRequest *table_request_to_join(const char *code);
TableRequest *table_request_to_watch(const char *code);
// The same settings, own seats and bots again.
TableRequest *table_request_for_rematch(const TableRequest *request, const MatchModel *match);
void table_request_free(TableRequest *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TableRequest, table_request_free)

void table_request_add_bot(TableRequest *request, const char *bot);
void table_request_fill_with_bots(TableRequest *request, const char *bot);
// After the latest bot has failed to sit down: forgets it, and those that were to follow.
void table_request_drop_unseated_bots(TableRequest *request);
// Gives people a moment before the first tick, if the game has ticks and the user has not said.
void table_request_allow_countdown(Settings *settings);

// Returns the request's number; a Table or an Error answers it.
uint32_t table_request_send(const TableRequest *request, Link *link);
// Call it on every Table. Bots start one after another, so that they sit in the order given.
bool table_request_seat_bots(TableRequest *request, const MatchModel *match, Opponents *opponents,
                             const Link *link, GError **error);
