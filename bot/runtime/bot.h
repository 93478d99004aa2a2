// What a BOT argument means: a built-in name (`historian:2`), a file in one of our languages, a
// course brain (also FILE.py:Class), an executable, a folder with one of those or `run` somewhere
// in it, or exec:COMMAND.
#pragma once

#include "bot/runtime/source/bot_kind.h"
#include "bot/sandbox/sandbox.h"

typedef struct Bot Bot;

// Looks at the argument and runs nothing. With a game, the bot must be able to play it. The error
// says why this is no bot, so it also serves as the reason for skipping a file.
Bot *bot_open(const char *argument, const Game *game, GError **error);
// Stands in for a bot that cannot run: it is `crashed` in every game, with this problem.
Bot *bot_new_broken(const char *problem);
// Another owner's hold on the bot, which lives until each has called bot_free.
Bot *bot_ref(const Bot *bot);
void bot_free(Bot *bot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bot, bot_free)

// For a bot that was opened before its game was known.
bool bot_plays(const Bot *bot, const Game *game, GError **error);

BotKind bot_kind(const Bot *bot);
// As typed. These texts belong to the bot.
const char *bot_argument(const Bot *bot);
// The built-in name, the file's stem or the folder's name, as plain text of any length.
const char *bot_name(const Bot *bot);
// The absolute path of its file or folder; NULL for a built-in bot or a command.
const char *bot_path(const Bot *bot);
// The file that plays: its path within the bot's folder, or a lone file's name. NULL for a built-in
// bot, a command or a broken one. It may be any bytes.
const char *bot_file(const Bot *bot);
// Plain sentences on how that file was chosen, such as which others were not; then NULL.
const char *const *bot_remarks(const Bot *bot);
// The class named after the colon, or NULL.
const char *bot_class(const Bot *bot);
// The files that make up a folder's bot, from that folder, sorted; NULL for other bots.
const char *const *bot_files(const Bot *bot);
// NULL, or the sentence on how it is too large for the sandbox.
const char *bot_excess(const Bot *bot);
// A hash, in hexadecimal, that changes when the bot does but not when it is moved. Caller frees.
char *bot_digest(const Bot *bot, GError **error);

// Once it is prepared: NULL, or why it cannot run, such as the compiler's messages, in plain lines.
const char *bot_problem(const Bot *bot);
