// One unfinished tournament on the server: its plan, entrants, followers and results, as plain
// data.
#pragma once

#include "common/net/tournament_wire.h"
#include "common/results/pairings/tournament_format.h"
#include "common/rules/settings.h"
#include "server/auth/client.h"

typedef enum {
    ENTRANT_PLAYS,
    ENTRANT_LEFT,
    ENTRANT_IDLE, // made no move, and sits out
} Attendance;

typedef struct {
    int number; // its place among the entrants, which is settled at the start
    char *name;
    Player *player; // NULL for a finalist of heats
    Client *client; // NULL while the player is away
    int64_t away_since_ms;
    char match[CODE_LENGTH + 1]; // where it has a seat now
    Attendance attendance;
    bool bot, unsaved;
    bool is_out; // of a knockout, as of the latest standings
} TournamentEntrant;

typedef struct {
    ServerContext *context;
    char code[CODE_LENGTH + 1];
    Parlor__CreateTournament *plan;
    const TournamentFormat *format; // NULL for heats, which their organiser pairs
    GPtrArray *games;               // of Settings
    Player *organiser;
    AddressQuota *origin; // the organiser's address, while the tournament counts against it
    Parlor__Tournament__Stage stage;
    const char *why_abandoned;
    uint64_t ended; // Unix seconds

    GPtrArray *entrants;
    GHashTable *entrants_by_player;
    GHashTable *followers; // a set of Client
    int people_following, organisers_following;
    int64_t unfollowed_since_ms;

    Crosstable crosstable;
    PointsRow *standings;   // NULL until they are asked for
    GHashTable *running;    // by match code: the index of its pairing
    guint next_to_seat;     // the pairings from here on may have no match yet
    uint64_t latest_result; // its number among the context's `last_made`
    int64_t round_ended_ms;
    bool is_hurried; // the next round waits for nobody

    int64_t due_ms, told_at_ms;
    bool has_news;

    // What the next commit must save.
    bool head_unsaved, entrants_unsaved;
    GArray *unsaved_pairings; // of guint
} Tournament;

// Checks the plan, and copies it. The tournament has no code yet.
Tournament *tournament_new(ServerContext *context, const Parlor__CreateTournament *plan,
                           Player *organiser, GError **error);
void tournament_free(Tournament *tournament);

static inline TournamentEntrant *tournament_entrant(const Tournament *tournament, int number) {
    return tournament->entrants->pdata[number];
}

bool tournament_is_over(const Tournament *tournament);
bool tournament_is_between_rounds(const Tournament *tournament);
// The round that is being played, or else the next; 0 if all have been played.
int tournament_present_round(const Tournament *tournament);
int tournament_rounds(const Tournament *tournament);
const Settings *tournament_game_of_round(const Tournament *tournament, int round);
bool tournament_has_only_bots(const Tournament *tournament);
int tournament_count_present(const Tournament *tournament);
// When the pause before the next round ends.
int64_t tournament_next_round_ms(const Tournament *tournament);
// An entrant whom the next round waits for: the one whose grace ends last. May be NULL.
const TournamentEntrant *tournament_awaited_entrant(const Tournament *tournament);

// Why a newcomer cannot enter, as a static sentence; NULL if one can.
const char *tournament_why_closed(const Tournament *tournament);
bool tournament_may_start(const Tournament *tournament, const Client *client);

// NULL if the player has not entered.
TournamentEntrant *tournament_find_entrant(const Tournament *tournament, const Player *player);
// It starts away. `player` may be NULL.
TournamentEntrant *tournament_add_entrant(Tournament *tournament, const char *name, Player *player,
                                          bool bot);
// Only before the start.
void tournament_remove_entrant(Tournament *tournament, TournamentEntrant *entrant);
void tournament_set_attendance(Tournament *tournament, TournamentEntrant *entrant,
                               Attendance attendance);

bool tournament_is_followed_by(const Tournament *tournament, const Client *client);
void tournament_add_follower(Tournament *tournament, Client *client);
// Its entrant becomes away. False if it was no follower.
bool tournament_remove_follower(Tournament *tournament, Client *client);

// Call after a pairing has been added or changed.
void tournament_note_pairing(Tournament *tournament, guint index);
