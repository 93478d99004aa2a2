// What went wrong in a game without putting the bot out: moves that a course brain lost, and
// habits that spoil a program's play. The struct is the record's, so that it travels with it.
#pragma once

#include <glib.h>

#include "record.pb-c.h"

typedef Parlor__BotErrors BotErrors;

// A copy whose texts are plain and short, or NULL for NULL.
BotErrors *bot_errors_copy(const BotErrors *errors);
void bot_errors_free(BotErrors *errors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BotErrors, bot_errors_free)

// These make `*errors` once there is something to keep. Of each kind, the first text is kept.
void bot_errors_warn(BotErrors **errors, const char *warning);
void bot_errors_add(BotErrors **errors, const BotErrors *more);
// Cuts off what a course brain tells after its move: "stay<tab>lost<tab>TEXT", where there may be
// several such pairs, and the other kinds are `harmless`, `warning` and `crashed`.
// Returns the text of that last kind, for the caller to free, or NULL.
char *bot_errors_take_from_answer(BotErrors **errors, GString *answer);

// A sentence for the caller to free, or NULL if there were none. `errors` may be NULL.
char *bot_errors_describe_lost(const BotErrors *errors);
char *bot_errors_describe_harmless(const BotErrors *errors);
