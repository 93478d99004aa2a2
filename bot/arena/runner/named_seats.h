// Holds the seats of one job at a time for an audience. Each seat has a connection under its own
// name, as a room's server shows no other. Turns are held back to set the pace, so that the bots
// keep the clock that they always have.
#pragma once

#include "bot/arena/runner/runner.h"
#include "bot/runtime/bot_host.h"

typedef struct NamedSeats NamedSeats;

typedef struct {
    int turn_ms;    // the least time between one seat's turns
    int opening_ms; // before the first turn, for spectators to arrive
} Pace;

// Plain data; what it points to outlives the seats.
typedef struct {
    struct event_base *loop;
    LinkOptions link; // for every seat, but for the name
    BotHostOptions hosting;
    Pace pace;
    void (*ready)(void *context); // all seats of the job are logged in
    void (*seat_done)(void *context, int seat, const SeatReport *report);
    void (*failed)(void *context, const char *why);
    void *context;
} NamedSeatsOptions;

NamedSeats *named_seats_new(const NamedSeatsOptions *options);
void named_seats_free(NamedSeats *seats);

// Once every seat of the job before is done. The job lives until all of its own are.
void named_seats_hold(NamedSeats *seats, const Job *job);
// Once ready: the name that the server gave a seat's connection, for SeatOrder.bot.
const char *named_seats_name(const NamedSeats *seats, int seat);
