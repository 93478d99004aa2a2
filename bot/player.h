// One bot in one seat of one match, for the holder.
#pragma once

#include "bot/holder.h"
#include "common/brain/feed.h"

typedef struct Player Player;

// What the players of one match share. It must outlive them.
typedef struct {
    struct event_base *loop;
    Link *link;
    const HolderOptions *options;
    void (*program_gone)(void *context); // from the loop; it may free the player
    void *context;
} PlayerSetting;

// NULL if we do not know the table's game.
Player *player_new(const PlayerSetting *setting, const Bot *bot, const Parlor__Table *table,
                   int seat);
void player_free(Player *player);

// Give it the match's messages.
Feed *player_feed(const Player *player);
// The match's Table has come, for the first time or again.
void player_take_table(Player *player, const Parlor__Table *table);
// The seat will not be asked again, for this fault or none. Safe to call twice.
void player_stop(Player *player, Fault fault);

// Whether its program has yet to go.
bool player_is_running(const Player *player);
// What it points to belongs to the player.
SeatReport player_report(const Player *player);
