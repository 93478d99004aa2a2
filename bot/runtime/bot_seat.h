// One bot in one seat of one match, for the host.
#pragma once

#include "bot/runtime/bot.h"
#include "bot/runtime/bot_host_options.h"
#include "common/session/seat_session.h"

typedef struct BotSeat BotSeat;

// How one of our seats went.
typedef struct {
    const Bot *bot; // NULL for a seat that we did not play
    // NULL, or why it is out in a beginner's words, which may say more than the Outcome's detail.
    const char *why;
    const char *machine_failure; // NULL, or how this machine put it out: the match is then void
    const BrainLog *log;         // NULL for a built-in bot
    BrainTimes times;            // zeros for a built-in bot
    const BotErrors *errors;     // NULL if there were none
} SeatReport;

// What the seats of one match share. It must outlive them.
typedef struct {
    struct event_base *loop;
    Link *link;
    const BotHostOptions *options;
    void (*program_gone)(void *context); // from the loop; it may free the seat
    void *context;
} BotSeatContext;

// NULL if we do not know the table's game.
BotSeat *bot_seat_new(const BotSeatContext *shared, const Bot *bot, const Parlor__Table *table,
                      int number);
void bot_seat_free(BotSeat *seat);

// Give it the replies that may be its own.
SeatSession *bot_seat_session(const BotSeat *seat);
// Each of the seat's States, which may be short.
void bot_seat_take_state(BotSeat *seat, const Parlor__State *state);
// The match's Table has come, for the first time or again.
void bot_seat_take_table(BotSeat *seat, const Parlor__Table *table);
// The seat will not be asked again, for this fault or none. Safe to call twice.
void bot_seat_stop(BotSeat *seat, Fault fault);

// Whether its program has yet to go.
bool bot_seat_is_running(const BotSeat *seat);
// What it points to belongs to the seat.
SeatReport bot_seat_report(const BotSeat *seat);
