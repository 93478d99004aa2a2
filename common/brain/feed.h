// Turns one seat's States into Questions, each once and in order. Turns that were missed, by a
// late start or a lost connection, are fetched from the server first.
#pragma once

#include "common/brain/question.h"
#include "common/session/link.h"

typedef struct Feed Feed;

// `due` is false for a past turn, which only brings the bot up to date. It runs inside feed_take
// and feed_take_state. It may call feed_answer, but must not free the feed.
typedef void FeedHandler(void *context, const Question *question, bool due);

// The seat is one that the link holds at that table. NULL if we do not know the table's game.
// The link must outlive the feed.
Feed *feed_new(struct event_base *loop, Link *link, const Parlor__Table *table, int seat,
               FeedHandler *handler, void *context);
void feed_free(Feed *feed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Feed, feed_free)

// Offer it every message. True if that was the answer to the feed's own request.
bool feed_take(Feed *feed, const Parlor__ServerMessage *message);
// For a feed made in mid-game: the seat's latest State, which came before it.
void feed_take_state(Feed *feed, const Parlor__State *state);
// Call it from the link's `ready`, after a reconnection.
void feed_reconnected(Feed *feed);

// Plays the move, unless that turn has passed, and sends it again after a reconnection.
void feed_answer(Feed *feed, uint32_t turn, const char *move);
// Gives up the seat as soon as it is due, so that results repeat; again after a reconnection.
void feed_forfeit(Feed *feed, Fault fault, const char *detail);
