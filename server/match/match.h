// One match on the server: its seats, who gets news of it, and its play.
#pragma once

#include "common/rules/play.h"
#include "server/net/connection.h"

typedef struct {
    char *name;     // as shown; NULL while the seat is open
    Player *player; // while the match is unfinished
    Identity identity;
    Connection *holder; // NULL while the player is away
    char *detail;       // why it is out
    char *against;      // in a queue: the name key of the only rival that it wants
    bool bot, registered, autopilot;
    bool excused; // away since a restart, so its clock waits
    int bank_ms;
    int64_t asked_at_ms, away_since_ms;
} Seat;

// A connection that gets news of the match.
typedef struct {
    Connection *connection;
    bool watches; // gets a spectator's States, unless it holds a seat
} Member;

typedef struct {
    Server *server;
    char code[CODE_LENGTH + 1];
    char rematch[CODE_LENGTH + 1];
    Parlor__Phase phase;
    Play *play; // once started
    Settings *settings;
    GArray *members;
    Seed seed;
    bool unlisted, seed_chosen, rated, bots_only, holders_keep_time;
    Identity creator;
    Peer *origin; // the creator's address, while the match counts against it
    uint64_t serial;
    uint64_t ended;      // Unix seconds
    GBytes *record;      // packed on demand, once over
    const char *queue;   // its key in the server's queues, while it waits there
    GList link;          // in the server's unfinished or recent matches
    size_t recent_bytes; // not 0 while it is among the recent

    // clocks.c
    int move_ms, tick_ms;
    bool has_clock;
    int64_t tick_at_ms, unwanted_since_ms, timer_at_ms;
    struct event *timer;

    // saving.c
    bool unsaved, seats_unsaved, in_journal;
    size_t saved_event_bytes;

    int seat_count;
    Seat seats[];
} Match;

// Takes the settings. The match is in none of the server's lists yet.
Match *match_new(Server *server, Settings *settings, int seats, const Seed *seed);
void match_free(Match *match);

const Game *match_game(const Match *match);
bool match_is_unfinished(const Match *match);
SeatSet match_open_seats(const Match *match);
SeatSet match_seats_held_by(const Match *match, const Connection *connection);
SeatSet match_seats_owned_by(const Match *match, const Player *player);
// Whether a waiting match still has a person, or its creator, to wait for it.
bool match_is_wanted(const Match *match);

Member *match_member(const Match *match, const Connection *connection);
Member *match_add_member(Match *match, Connection *connection);
// It lets go of its seats too; they stay its player's.
void match_remove_member(Match *match, Connection *connection);

// `label` may be NULL.
void match_take_seat(Match *match, int seat, Connection *connection, const char *label);
void match_clear_seat(Match *match, int index);

// Notes that the next commit has something to save: new events, or anything else.
void match_note_events(Match *match);
void match_note_seats(Match *match);

// In the server's scratch. Before the end, they hold only name, bot and detail.
Parlor__Outcome **match_outcomes(const Match *match);
Parlor__Record *match_record(const Match *match);
