// The bots that this client seats in its matches: a parlor-bot process each.
#pragma once

#include "common/base/error.h"
#include "common/session/link.h"

typedef struct Opponents Opponents;

// A bot could not take its seat, or failed later. `why` is a plain sentence that names the bot.
// It may free the opponents.
typedef void OpponentFailed(void *context, const char *match, const char *why);

// With `show_logs` the bots write to our stderr, and `why` does not repeat what they wrote.
Opponents *opponents_new(struct event_base *loop, bool show_logs, OpponentFailed *failed,
                         void *context);
// Ends the bots that still run.
void opponents_free(Opponents *opponents);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Opponents, opponents_free)

// Starts a bot that takes an open seat of the match, on the server that the link is logged in to,
// and ends with the match. `bot` is any BOT, so it can be a command: never pass a stranger's text.
// Started again with the same `secret`, which may be NULL, a bot takes its seat back.
bool opponents_start(Opponents *opponents, const Link *link, const char *bot, const char *match,
                     const char *secret, GError **error);
// A BOT as parlor-bot's argument: a file's name must not pass for an option. The caller frees it.
char *opponents_argument(const char *bot);
// Ends the bots of one match, or with NULL of all.
void opponents_dismiss(Opponents *opponents, const char *match);
// Whether one with that secret is running.
bool opponents_has(const Opponents *opponents, const char *secret);
// The bots that still run.
int opponents_count(const Opponents *opponents);
// Whether the latest failure was one of usage, such as an unknown bot.
ErrorCode opponents_failure_code(const Opponents *opponents);
