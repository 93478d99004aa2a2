#include "bot/runtime/bot.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bot/runtime/bot_parts.h"
#include "bot/runtime/source/bot_folder.h"
#include "bot/runtime/source/limits.h"
#include "bot/runtime/source/main_file.h"
#include "bot/sandbox/workspace.h"
#include "bot/strategies/registry.h"
#include "common/base/error.h"
#include "common/base/text.h"

#define COURSE_GAME "sheep"

static bool examine_entry(Bot *bot, const SourceFile *file, GError **error) {
    g_autofree char *path = g_build_filename(bot->home, file->path, NULL);
    if (access(path, R_OK) != 0)
        return error_usage(error, "Cannot read %s: %s.", path, g_strerror(errno));
    bot->kind = file->language ? file->language->kind : BOT_EXECUTABLE;
    if (bot->kind == BOT_PYTHON && (bot->class_name || source_file_is_course_brain(file)))
        bot->kind = BOT_COURSE_BRAIN;
    if (bot->kind != BOT_EXECUTABLE)
        return true;
    // Every file that has been on a memory stick is marked executable, so the mark is not enough.
    if (!source_file_is_program(file))
        return error_usage(error,
                           "%s is no bot: it is not a " LANGUAGE_ENDINGS " file, a Linux program "
                           "or a script that starts with #!.",
                           file->path);
    bot->needs_copy = !file->is_executable || (*file->text == '#' && strchr(file->text, '\r'));
    return file->is_executable || bot->files ||
           error_usage(error, "%s is not executable; `chmod +x` makes it so.", file->path);
}

static bool open_folder(Bot *bot, GError **error) {
    bot->home = g_strdup(bot->path);
    bot->name = g_path_get_basename(bot->path);
    bot->files = bot_folder_list(bot->path, &bot->excess);
    bot->remarks = g_new0(char *, 2);
    g_autoptr(GPtrArray) files = source_files_read(bot->home, bot->files);
    const SourceFile *entry = main_file_choose(files, &bot->remarks[0]);
    if (!entry)
        return error_usage(error,
                           "The folder %s is no bot: it has no `run` that starts with #!, no "
                           "class with velg_retning() as in sauehjerne.py, and no main program.",
                           bot->name);
    bot->entry = g_strdup(entry->path);
    return examine_entry(bot, entry, error);
}

static bool open_file(Bot *bot, const struct stat *status, GError **error) {
    bot->home = g_path_get_dirname(bot->path);
    bot->entry = g_path_get_basename(bot->path);
    const char *dot = strrchr(bot->entry, '.');
    bot->name =
        g_strndup(bot->entry, dot > bot->entry ? (size_t)(dot - bot->entry) : strlen(bot->entry));
    if (!S_ISREG(status->st_mode))
        return error_usage(error, "%s is no bot: it is not a file or a folder.", bot->entry);
    if (status->st_size > MAX_BOT_BYTES)
        bot->excess = g_strdup_printf("The file is larger than %d MiB.", MAX_BOT_BYTES >> 20);
    g_autoptr(GPtrArray) files = source_files_read(bot->home, (char *[]){bot->entry, NULL});
    return examine_entry(bot, files->pdata[0], error);
}

static bool open_path(Bot *bot, const Game *game, GError **error) {
    g_autofree char *path = g_strdup(bot->argument);
    char *colon = strrchr(path, ':');
    if (colon && colon[1] && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        *colon = '\0';
        if (language_has_kind(path, BOT_PYTHON) || g_file_test(path, G_FILE_TEST_IS_DIR))
            bot->class_name = g_strdup(colon + 1);
        else
            *colon = ':';
    }
    struct stat status;
    if (stat(path, &status) == 0) {
        bot->path = g_canonicalize_filename(path, NULL);
        return S_ISDIR(status.st_mode) ? open_folder(bot, error) : open_file(bot, &status, error);
    }
    if (strpbrk(path, "./"))
        return error_usage(error, "Cannot find the bot %s: %s.", path, g_strerror(errno));
    g_autofree char *names = strategy_list_names(game);
    return error_usage(error, "There is no bot '%s': it is no file, and the built-in ones are %s.",
                       path, names);
}

static bool open_any(Bot *bot, const Game *game, GError **error) {
    const char *argument = bot->argument;
    if (g_str_has_prefix(argument, COMMAND_PREFIX)) {
        bot->kind = BOT_COMMAND;
        bot->name = g_strstrip(g_strdup(argument + strlen(COMMAND_PREFIX)));
        return *bot->name || error_usage(error, "A command must follow '" COMMAND_PREFIX "'.");
    }
    if (strategy_exists(argument, game) ||
        (strategy_exists(argument, NULL) && !g_file_test(argument, G_FILE_TEST_EXISTS))) {
        bot->kind = BOT_BUILT_IN;
        bot->name = g_ascii_strdown(argument, -1);
        return strategy_choose(&(StrategyChoice){0}, argument, game, error);
    }
    return open_path(bot, game, error) && (!game || bot_plays(bot, game, error));
}

Bot *bot_open(const char *argument, const Game *game, GError **error) {
    g_autoptr(Bot) bot = g_rc_box_new0(Bot);
    bot->argument = g_strdup(argument);
    if (!open_any(bot, game, error))
        return NULL;
    g_autofree char *name = bot->name;
    bot->name = text_plain(name, G_MAXSIZE);
    return g_steal_pointer(&bot);
}

Bot *bot_new_broken(const char *problem) {
    Bot *bot = g_rc_box_new(Bot);
    *bot = (Bot){.kind = BOT_EXECUTABLE,
                 .argument = g_strdup(""),
                 .name = g_strdup(""),
                 .problem = g_strdup(problem)};
    return bot;
}

Bot *bot_ref(const Bot *bot) {
    return g_rc_box_acquire((Bot *)bot);
}

static void clear(void *pointer) {
    Bot *bot = pointer;
    g_free(bot->argument);
    g_free(bot->name);
    g_free(bot->class_name);
    g_free(bot->path);
    g_strfreev(bot->files);
    g_free(bot->home);
    g_free(bot->entry);
    g_strfreev(bot->remarks);
    g_free(bot->excess);
    workspace_release(bot->copy);
    workspace_release(bot->tools);
    g_strfreev(bot->command);
    g_free(bot->problem);
}

void bot_free(Bot *bot) {
    if (bot)
        g_rc_box_release_full(bot, clear);
}

bool bot_plays(const Bot *bot, const Game *game, GError **error) {
    if (bot->kind == BOT_BUILT_IN)
        return strategy_choose(&(StrategyChoice){0}, bot->argument, game, error);
    if (bot->kind == BOT_COURSE_BRAIN && strcmp(game->name, COURSE_GAME) != 0)
        return error_usage(error, "%s is a course brain, which plays " COURSE_GAME ", not %s.",
                           bot->argument, game->name);
    return true;
}

BotKind bot_kind(const Bot *bot) {
    return bot->kind;
}

const char *bot_argument(const Bot *bot) {
    return bot->argument;
}

const char *bot_name(const Bot *bot) {
    return bot->name;
}

const char *bot_path(const Bot *bot) {
    return bot->path;
}

const char *bot_file(const Bot *bot) {
    return bot->entry;
}

const char *const *bot_remarks(const Bot *bot) {
    static const char *const none[] = {NULL};
    return bot->remarks ? (const char *const *)bot->remarks : none;
}

const char *bot_class(const Bot *bot) {
    return bot->class_name;
}

const char *const *bot_files(const Bot *bot) {
    return (const char *const *)bot->files;
}

const char *bot_excess(const Bot *bot) {
    return bot->excess;
}

const char *bot_problem(const Bot *bot) {
    return bot->problem;
}

static void digest_text(GChecksum *sum, const char *text) {
    g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static bool digest_file(GChecksum *sum, const Bot *bot, const char *file, GError **error) {
    g_autofree char *path = g_build_filename(bot->home, file, NULL);
    g_autoptr(GMappedFile) contents = g_mapped_file_new(path, FALSE, error);
    if (!contents)
        return false;
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(contents);
    g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    digest_text(sum, file);
    digest_text(sum, hash);
    return true;
}

char *bot_digest(const Bot *bot, GError **error) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    digest_text(sum, bot->class_name ? bot->class_name : "");
    if (!bot->path) {
        digest_text(sum, bot->argument);
    } else if (!digest_file(sum, bot, bot->entry, error)) {
        return NULL;
    }
    for (char **file = bot->files; file && *file && !bot->excess; file++)
        if (!digest_file(sum, bot, *file, error))
            return NULL;
    return g_strdup(g_checksum_get_string(sum));
}
