// The built-in bots that one visitor has started. Each has a secret, with which it can be started
// again and take its seat back.
#pragma once

#include <jansson.h>

#include "client/core/opponents.h"

typedef struct VisitorBots VisitorBots;

// `saved` is an earlier visitor_bots_list, or NULL.
VisitorBots *visitor_bots_new(struct event_base *loop, json_t *saved, OpponentFailed *failed,
                              void *context);
void visitor_bots_free(VisitorBots *bots);

bool visitor_bots_start(VisitorBots *bots, const Link *link, const char *bot, const char *match,
                        GError **error);
// Starts those that were saved, the first time that it is called.
void visitor_bots_resume(VisitorBots *bots, const Link *link);
// With `match` NULL, all of them.
void visitor_bots_dismiss(VisitorBots *bots, const char *match);
// Drops those of a match that is over from the list; they end by themselves. False if it had none.
bool visitor_bots_forget(VisitorBots *bots, const char *match);

int visitor_bots_count(const VisitorBots *bots);
// It belongs to the bots.
json_t *visitor_bots_list(const VisitorBots *bots);
