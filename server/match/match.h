// One match on the server: its seats, its members, and its play, as plain data.
#pragma once

#include "common/net/view_memory.h"
#include "common/rules/play.h"
#include "server/auth/client.h"
#include "server/core/alarm.h"
#include "server/match/heading.h"
#include "store.pb-c.h"

typedef struct {
    char *name;     // as shown; NULL while the seat is open
    Player *player; // while the match is unfinished
    Identity identity;
    Client *client; // NULL while the player is away
    char *detail;   // why it is out
    char *against;  // in a queue: the name key of the only rival that it wants
    char *kept_for; // while open: the player whom `identity` and `bot` describe
    bool bot, registered, autopilot;
    bool idle;             // its move has been due for so long that a rival may claim
    int64_t claimed_at_ms; // if one has; else 0
    bool warned_again;     // on coming back after that claim, which works only once
    bool helped;           // by a hint or the autopilot, at any time
    bool piloted;          // by the autopilot, at any time
    bool excused;          // away since a restart, or since everybody was; so its clock waits
    bool rated;            // once over: whether the match counted for it
    SeatSet rated_against; // and against whom; not stored
    bool out_under_way;    // it went out when it could tell how the match was going
    double rating, rating_change; // if so, once committed
    ViewMemory *last_view;        // if its client wants short views
    Heading heading;
    int bank_ms;
    int colour; // as in the wire's Seat
    int64_t asked_at_ms, away_since_ms;
} Seat;

// Who is to have a seat.
typedef struct {
    Player *player; // NULL leaves the seat open
    Client *client; // NULL while the player is away
    bool bot;
    const char *label; // may be NULL
} Occupant;

// When turns are held back, so that people can follow bots.
typedef enum {
    SHOW_NEVER,
    SHOW_TO_SPECTATORS, // while a person watches this match
    SHOW_NOW,
} MatchShow;

// A client that is sent the match's messages.
typedef struct {
    Client *client;
    bool watches; // gets a spectator's States, unless it holds a seat
} MatchMember;

typedef struct {
    ServerContext *context;
    char code[CODE_LENGTH + 1];
    char rematch[CODE_LENGTH + 1], rematch_of[CODE_LENGTH + 1];
    char tournament[CODE_LENGTH + 1];
    Parlor__Phase phase;
    Play *play; // once started
    Settings *settings;
    GArray *members;
    Seed seed;
    bool unlisted, seed_chosen, rated, bots_only, clients_keep_time;
    bool by_invitation; // a challenge or rematch: a seat that is given up goes, and does not open
    char *cancel_note;  // why it was cancelled; may be NULL
    Parlor__Unrated unrated; // why it is not rated, or will not be
    uint64_t untold_result;  // its number among `last_made`, until its members are told; else 0
    Identity creator;
    AddressQuota *origin; // the creator's address, while the match counts against it
    uint64_t serial;
    uint64_t ended;      // Unix seconds
    GBytes *record;      // packed on demand, once over
    const char *queue;   // its key in the index's queues, while it waits there
    GList link;          // in the index's unfinished, untold or recent matches
    size_t recent_bytes; // not 0 while it is among the recent

    // match_clock.c
    int move_ms, tick_ms;
    bool has_clock, minds_idlers;
    int64_t invited_at_ms;
    MatchShow show;
    int64_t held_until_ms; // of a turn that has all its moves
    int64_t tick_at_ms, unwanted_since_ms;
    Alarm *alarm; // while it is unfinished

    // match_index.c and match_saver.c
    bool unsaved, seats_unsaved, in_journal;
    size_t saved_event_bytes;

    int seat_count;
    Seat seats[];
} Match;

// Takes the settings. The match is not in the index yet.
Match *match_new(ServerContext *context, Settings *settings, int seats, const Seed *seed);
void match_free(Match *match);

const Game *match_game(const Match *match);
bool match_is_unfinished(const Match *match);
// Whether the lobby shows it to everybody.
bool match_is_listed(const Match *match);
bool match_is_open_to_all(const Match *match);
bool match_has_person(const Match *match);
SeatSet match_open_seats(const Match *match);
// Of the open seats: those kept for anybody, or with a player for that one.
SeatSet match_kept_seats(const Match *match, const Player *player);
SeatSet match_seats_held_by(const Match *match, const Client *client);
SeatSet match_seats_owned_by(const Match *match, const Player *player);
// Whether a match of several has begun, and all who are not out are away from it in mid-play.
bool match_is_deserted(const Match *match);
// Whether a waiting match still has a person, or its creator, to wait for it.
bool match_is_wanted(const Match *match);

MatchMember *match_member(const Match *match, const Client *client);
MatchMember *match_add_member(Match *match, Client *client);
// It lets go of its seats too; they stay its player's.
void match_remove_member(Match *match, Client *client);

Occupant match_occupant_of(Client *client);
void match_take_seat(Match *match, int seat, Occupant occupant);
void match_clear_seat(Match *match, int index);
// Keeps an open seat for that player, or for any bot.
void match_keep_seat(Match *match, int seat, const char *name, const Identity *identity, bool bot);
// Before the start: takes these seats away, and moves the others up.
void match_drop_seats(Match *match, SeatSet seats);

// In the server's scratch. Before the end, they hold only name, bot and detail.
Parlor__Outcome **match_outcomes(const Match *match);
Parlor__Record *match_record(const Match *match);
// A sentence if the match was aborted or the host ended it, and else NULL.
const char *match_why_called_off(const Match *match);
// In the scratch too, once it is over.
Parlor__ResultText *match_result_text(const Match *match, Parlor__Outcome *const *outcomes);
Parlor__PastMatch *match_summary(const Match *match);
