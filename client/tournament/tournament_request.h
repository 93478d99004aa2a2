// How the user wants to come to a tournament: by making, entering or watching one.
#pragma once

#include "client/core/opponents.h"
#include "common/results/pairings/tournament_format.h"
#include "common/rules/settings.h"

typedef enum {
    TOURNAMENT_CREATE,
    TOURNAMENT_ENTER,
    TOURNAMENT_WATCH,
    TOURNAMENT_PRESENT, // watches a final, and tells the arena when to start each heat
} TournamentRequestKind;

// It owns all that it points to.
typedef struct {
    TournamentRequestKind kind;
    char *code; // NULL until the server has made it
    const TournamentFormat *format;
    GPtrArray *games; // of Settings
    GPtrArray *bots;  // a BOT for each that we enter
    int players, rounds;
    bool unlisted, only_watches;
} TournamentRequest;

// `code` is as the user typed it, and NULL to create.
TournamentRequest *tournament_request_new(TournamentRequestKind kind, const char *code);
void tournament_request_free(TournamentRequest *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TournamentRequest, tournament_request_free)

// Takes games and KEY=VALUE settings, in lists that end with NULL. A setting goes to each game that
// has it.
bool tournament_request_set_games(TournamentRequest *request, const char *const *games,
                                  char *const *settings, GError **error);
// Checks the numbers. Where nobody else can come, bots fill it and it starts at once.
bool tournament_request_settle(TournamentRequest *request, bool is_private_server, GError **error);
// The user, if they play, and their bots.
int tournament_request_own_players(const TournamentRequest *request);

// Returns the request's number; a Tournament or an Error answers it.
uint32_t tournament_request_send(const TournamentRequest *request, Link *link);
// Call it with the answer. It notes the code, and starts the bots.
bool tournament_request_take_answer(TournamentRequest *request, const Parlor__Tournament *answer,
                                    Opponents *opponents, const Link *link, GError **error);

// These are for a request that has its code.
uint32_t tournament_request_start(const TournamentRequest *request, Link *link, GError **error);
uint32_t tournament_request_end(const TournamentRequest *request, Link *link);
void tournament_request_leave(const TournamentRequest *request, Link *link);

// Whether the arena has opened the descriptor on which a stage tells it to start.
bool tournament_request_check_stage(GError **error);
