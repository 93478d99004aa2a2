// How the user wants to come to a table: by making a match, joining one or watching one.
#pragma once

#include "client/match.h"
#include "client/opponents.h"

#define DEFAULT_OPPONENT "casual"

typedef enum {
    WISH_CREATE,
    WISH_JOIN,
    WISH_WATCH,
} WishKind;

// It owns all that it points to.
typedef struct {
    WishKind kind;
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
} Wish;

// Takes the settings. The match has the game's fewest seats, of which one is ours.
Wish *wish_to_create(Settings *settings);
// `code` is as the user typed it.
Wish *wish_to_join(const char *code);
Wish *wish_to_watch(const char *code);
// The same settings, own seats and bots again.
Wish *wish_for_rematch(const Wish *wish, const Match *match);
void wish_free(Wish *wish);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Wish, wish_free)

void wish_add_bot(Wish *wish, const char *bot);
void wish_fill_with_bots(Wish *wish, const char *bot);
// After the latest bot has failed to sit down: forgets it, and those that were to follow.
void wish_drop_unseated_bots(Wish *wish);
// Gives people a moment before the first tick, if the game has ticks and the user has not said.
void wish_allow_countdown(Settings *settings);

// Returns the request's number; a Table or an Error answers it.
uint32_t wish_send(const Wish *wish, Link *link);
// Call it on every Table. Bots start one after another, so that they sit in the order given.
bool wish_seat_bots(Wish *wish, const Match *match, Opponents *opponents, const Link *link,
                    GError **error);
