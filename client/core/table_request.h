// How the user wants to come to a table: by making a match, joining one or watching one.
#pragma once

#include "client/core/match_model.h"
#include "client/core/opponents.h"

#define DEFAULT_OPPONENT "casual"
#define TABLE_ACTION(name) PARLOR__TABLE_ACTION__KIND__##name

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
    char *rival; // the name of a person to challenge
    guint bots_started;
    int open_at_last_start;
} TableRequest;

// Takes the settings. The match has the game's fewest seats, of which one is ours.
TableRequest *table_request_to_create(Settings *settings);
// For two seats, of which one is kept for the rival.
TableRequest *table_request_to_challenge(const Game *game, const char *rival);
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
// Frees a bot's seat, and forgets that bot if it was ours.
void table_request_remove_bot(TableRequest *request, const MatchModel *match, int seat, Link *link);
// Gives people a moment before the first tick, if the game has ticks and the user has not said.
void table_request_allow_countdown(Settings *settings);

// Returns the request's number; a Table or an Error answers it.
uint32_t table_request_send(const TableRequest *request, Link *link);
void table_request_send_action(Link *link, const char *code, Parlor__TableAction__Kind kind);
// Call it on every Table. Bots start one after another, so that they sit in the order given.
bool table_request_seat_bots(TableRequest *request, const MatchModel *match, Opponents *opponents,
                             const Link *link, GError **error);
