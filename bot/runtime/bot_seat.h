// One bot in one seat of one match, for the host.
#pragma once

#include "bot/runtime/bot_host.h"
#include "common/brain/feed.h"

typedef struct BotSeat BotSeat;

// What the players of one match share. It must outlive them.
typedef struct {
    struct event_base *loop;
    Link *link;
    const BotHostOptions *options;
    void (*program_gone)(void *context); // from the loop; it may free the player
    void *context;
} BotSeatContext;

// NULL if we do not know the table's game.
BotSeat *bot_seat_new(const BotSeatContext *setting, const Bot *bot, const Parlor__Table *table,
                      int seat);
void bot_seat_free(BotSeat *player);

// Give it the match's messages.
Feed *bot_seat_feed(const BotSeat *player);
// The match's Table has come, for the first time or again.
void bot_seat_take_table(BotSeat *player, const Parlor__Table *table);
// The seat will not be asked again, for this fault or none. Safe to call twice.
void bot_seat_stop(BotSeat *player, Fault fault);

// Whether its program has yet to go.
bool bot_seat_is_running(const BotSeat *player);
// What it points to belongs to the player.
SeatReport bot_seat_report(const BotSeat *player);
