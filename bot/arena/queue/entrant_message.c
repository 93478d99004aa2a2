#include "bot/arena/queue/entrant_message.h"

#include <string.h>

#include "bot/arena/queue/limits.h"
#include "bot/arena/queue/queue_message.h"
#include "bot/sandbox/workspace.h"
#include "bot/strategies/registry.h"
#include "common/base/error.h"
#include "common/base/file.h"
#include "common/base/message.h"
#include "common/base/text.h"
#include "common/rules/registry.h"

static bool add_file(Parlor__QueueEntrant *message, const Bot *bot, const char *inner_path,
                     Scratch *scratch, GError **error) {
    g_autofree char *source = g_build_filename(bot_path(bot), inner_path, NULL);
    g_autofree char *path = g_build_filename(message->name, inner_path, NULL);
    size_t size;
    g_autofree char *contents = file_read(source, MAX_BOT_BYTES, &size, error);
    if (!contents)
        return false;
    if (strlen(path) > MAX_PATH_BYTES)
        return error_failure(error, "%s has a path of more than %d bytes.", bot_name(bot),
                             MAX_PATH_BYTES);
    Parlor__QueueFile *file = SCRATCH_ARRAY(scratch, Parlor__QueueFile, 1);
    parlor__queue_file__init(file);
    file->path = scratch_copy_text(scratch, path);
    file->contents.data = memcpy(scratch_take(scratch, size), contents, size);
    file->contents.len = size;
    file->executable = g_file_test(source, G_FILE_TEST_IS_EXECUTABLE);
    message->files[message->n_files++] = file;
    return true;
}

static bool add_files(Parlor__QueueEntrant *message, const Bot *bot, Scratch *scratch,
                      GError **error) {
    g_autofree char *name = g_path_get_basename(bot_path(bot));
    message->name = scratch_copy_text(scratch, name);
    if (bot_class(bot))
        message->class_name = (char *)bot_class(bot);
    const char *const *files = bot_files(bot);
    message->files = SCRATCH_ARRAY(scratch, Parlor__QueueFile *, MAX_BOT_FILES);
    if (!files)
        return add_file(message, bot, NULL, scratch, error);
    for (; *files; files++)
        if (!add_file(message, bot, *files, scratch, error))
            return false;
    return true;
}

GBytes *entrant_message_pack(const Bot *bot, GError **error) {
    g_autoptr(Scratch) scratch = scratch_new();
    Parlor__QueueEntrant message = PARLOR__QUEUE_ENTRANT__INIT;
    if (bot_kind(bot) == BOT_COMMAND) {
        error_usage(error,
                    "A command cannot be sent to workers, as they lack its files. Put `%s` in a "
                    "folder with an executable `run`.",
                    bot_name(bot));
        return NULL;
    }
    if (bot_kind(bot) == BOT_BUILT_IN)
        message.built_in = (char *)bot_argument(bot);
    else if (bot_excess(bot))
        message.problem = (char *)bot_excess(bot);
    else if (!add_files(&message, bot, scratch, error))
        return NULL;
    return message_pack(&message.base);
}

static bool is_file_name(const char *name) {
    return *name && !strchr(name, '/') && strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
}

// Whether the path is `name`, or leads down from it.
static bool lies_within(const char *path, const char *name) {
    if (strlen(path) > MAX_PATH_BYTES)
        return false;
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (char **part = parts; *part; part++)
        if (!is_file_name(*part))
            return false;
    return parts[0] && strcmp(parts[0], name) == 0 &&
           g_strv_length(parts) <= MAX_BOT_FOLDER_DEPTH + 2;
}

static bool check_files(const Parlor__QueueEntrant *message, GError **error) {
    if (message->n_files == 0 || message->n_files > MAX_BOT_FILES)
        return error_failure(error, "It must have 1 to %d files.", MAX_BOT_FILES);
    if (strpbrk(message->class_name, "/:"))
        return error_failure(error, "Its class has no proper name.");
    size_t bytes = 0;
    for (size_t index = 0; index < message->n_files; index++) {
        if (!lies_within(message->files[index]->path, message->name))
            return error_failure(error, "One of its paths is too long or leaves its folder.");
        bytes += message->files[index]->contents.len;
    }
    return bytes <= MAX_BOT_BYTES ||
           error_failure(error, "It is larger than %d MiB.", MAX_BOT_BYTES >> 20);
}

// Only a strategy's name may reach bot_open, which would as soon take a path or a command.
static Bot *open_built_in(const char *name, GError **error) {
    for (const Game *const *game = registry_games; *game; game++)
        if (strategy_exists(name, *game))
            return bot_open(name, *game, error);
    error_failure(error, "It names no built-in bot.");
    return NULL;
}

Bot *entrant_message_open(const Parlor__QueueEntrant *message, const char *folder, GError **error) {
    if (*message->built_in)
        return open_built_in(message->built_in, error);
    if (*message->problem) {
        g_autofree char *problem = text_plain(message->problem, MAX_DETAIL_CHARACTERS);
        return bot_new_broken(problem);
    }
    if (!check_files(message, error))
        return NULL;
    for (size_t index = 0; index < message->n_files; index++) {
        const Parlor__QueueFile *file = message->files[index];
        const char *contents = file->contents.len ? (const char *)file->contents.data : "";
        if (!workspace_write(folder, file->path, contents, file->contents.len, file->executable,
                             error))
            return NULL;
    }
    g_autofree char *argument = g_strconcat(
        folder, "/", message->name, *message->class_name ? ":" : "", message->class_name, NULL);
    return bot_open(argument, NULL, error);
}
