#include "bot/runtime/bot_command.h"

#include <string.h>

#include "bot/runtime/bot_parts.h"
#include "bot/runtime/source/source_file.h"
#include "bot/sandbox/system_files.h"
#include "bot/sandbox/workspace.h"
#include "common/base/error.h"

char *bot_command_find_program(const Bot *bot, const char *name, const char *package,
                               GError **error) {
    char *path = bot->sandbox ? system_files_find_program(name) : g_find_program_in_path(name);
    if (!path)
        error_failure(error, "The bot %s needs %s, which is not installed%s (the package is %s).",
                      bot->name, name, bot->sandbox ? " in /usr, where the sandbox looks" : "",
                      package);
    return path;
}

char *bot_command_own_path(const Bot *bot, const char *file) {
    const char *outside = bot->copy ? bot->copy : bot->home;
    return g_build_filename(bot->sandbox ? SANDBOX_HOME : outside, file, NULL);
}

char *bot_command_tool_path(const Bot *bot, const char *name) {
    return g_build_filename(bot->sandbox ? SANDBOX_TOOLS : bot->tools, name, NULL);
}

static GPtrArray *read_files(const Bot *bot, char *const *paths) {
    return source_files_read(bot->copy ? bot->copy : bot->home,
                             paths ? paths : (char *[]){bot->entry, NULL});
}

static GHashTable *new_set(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

// Leaves out other programs and the folders that hold them, which are tests and older versions,
// and files that another includes whole.
static GPtrArray *choose_sources(const Bot *bot, const GPtrArray *files, const Language *language) {
    g_autoptr(GHashTable) included = new_set(), rival_folders = new_set(), used = new_set();
    g_autofree char *entry = g_ascii_strdown(bot->entry, -1);
    for (guint i = 0; i < files->len; i++) {
        const SourceFile *file = files->pdata[i];
        bool is_rival = !g_str_equal(file->path, bot->entry) && source_file_is_main(file);
        if (!is_rival) {
            source_file_collect(file, "#[ \\t]*include[ \\t]*\"(?:[^\"\\n]*/)?([^\"\\n]+)\"",
                                included);
            source_file_collect(file, "\\b([A-Z]\\w*)", used);
        } else if (!g_str_has_prefix(entry, file->folder)) {
            g_hash_table_add(rival_folders, g_strdup(file->folder));
        }
    }
    GPtrArray *sources = g_ptr_array_new();
    for (guint i = 0; i < files->len; i++) {
        SourceFile *file = files->pdata[i];
        g_autofree char *stem = g_strndup(file->name, strcspn(file->name, "."));
        // Any class may have a main of its own, and be used all the same.
        bool may_have_main = language->kind == BOT_JAVA && g_hash_table_contains(used, stem) &&
                             !g_str_has_suffix(entry, file->name);
        bool is_in_use = may_have_main && source_file_matches(file, "\\bpackage\\b");
        if (g_str_equal(file->path, bot->entry) ||
            (file->language == language && !g_hash_table_contains(included, file->name) &&
             (is_in_use || !g_hash_table_contains(rival_folders, file->folder)) &&
             (may_have_main || !source_file_is_main(file)) && !strstr(file->code, "org.junit")))
            g_ptr_array_add(sources, file);
    }
    return sources;
}

// javac wants a file to be named for its public class, which platforms that rename uploads undo,
// and refuses a byte order mark, or a letter in a comment that is not UTF-8.
static char *stage_java_source(const Bot *bot, const SourceFile *file, guint number,
                               GError **error) {
    g_autofree char *class_name = source_file_find(
        file, "(?m)^public\\s+(?:\\w+\\s+)*?(?:class|interface|enum|record)\\s+([^\\s<({/]+)");
    g_autofree char *own_name = g_path_get_basename(file->path);
    own_name[strlen(own_name) - strlen(".java")] = '\0';
    g_autofree char *name =
        g_strdup_printf("source-%u/%s.java", number, class_name ? class_name : own_name);
    g_autofree char *text = g_utf8_make_valid(file->text, -1);
    if (!workspace_write(bot->tools, name, text, strlen(text), false, error))
        return NULL;
    return bot_command_tool_path(bot, name);
}

static void add_header_folders(GStrvBuilder *command, const Bot *bot) {
    g_autoptr(GHashTable) added = new_set();
    for (char **file = bot->files; file && *file; file++) {
        if (!g_regex_match_simple("\\.h(pp|h)?$", *file, G_REGEX_RAW | G_REGEX_CASELESS, 0))
            continue;
        g_autofree char *folder = g_path_get_dirname(*file);
        g_autofree char *path = bot_command_own_path(bot, folder);
        if (g_hash_table_add(added, g_strdup(path)))
            g_strv_builder_add_many(command, "-idirafter", path, NULL);
    }
}

static bool add_sources(GStrvBuilder *command, const Bot *bot, const Language *language,
                        GError **error) {
    g_autoptr(GPtrArray) files = read_files(bot, bot->files);
    g_autoptr(GPtrArray) sources = choose_sources(bot, files, language);
    if (language->kind == BOT_C)
        add_header_folders(command, bot);
    for (guint i = 0; i < sources->len; i++) {
        const SourceFile *file = sources->pdata[i];
        g_autofree char *path = language->kind == BOT_JAVA ? stage_java_source(bot, file, i, error)
                                                           : bot_command_own_path(bot, file->path);
        if (!path)
            return false;
        g_strv_builder_add(command, path);
    }
    return true;
}

// The class around the first main, as Java names it: Outer$Inner if it is nested.
static char *java_main_class(const Bot *bot) {
    g_autoptr(GPtrArray) files = read_files(bot, NULL);
    const SourceFile *file = files->pdata[0];
    g_autoptr(GRegex) parts = g_regex_new(
        "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'\\\\?.'|(?<!\\.)\\b(?:class|interface|enum|record)"
        "\\s+([^\\s<({]+)[^{;]*\\{|\\bvoid\\s+main\\s*\\(|[{}]",
        G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) around = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(parts, file->code, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *part = g_match_info_fetch(match, 0);
        if (g_str_has_prefix(part, "void"))
            break;
        if (g_str_has_suffix(part, "{"))
            g_ptr_array_add(around, *part == '{' ? g_strdup("") : g_match_info_fetch(match, 1));
        else if (*part == '}' && around->len > 0)
            g_ptr_array_set_size(around, (int)around->len - 1);
    }
    if (around->len == 0)
        g_ptr_array_add(around, g_strdup("Main"));
    g_ptr_array_add(around, NULL);
    g_autofree char *name = g_strjoinv("$", (char **)around->pdata);
    g_autofree char *package = source_file_find(file, "(?m)^[ \\t]*package\\s+([\\w.]+)");
    return package ? g_strconcat(package, ".", name, NULL) : g_steal_pointer(&name);
}

static char *java_class_path(const Bot *bot) {
    g_autofree char *classes = bot_command_tool_path(bot, "");
    GString *class_path = g_string_new(classes);
    for (char **file = bot->files; file && *file; file++) {
        g_autofree char *path = bot_command_own_path(bot, *file);
        if (language_has_kind(*file, BOT_JAR))
            g_string_append_printf(class_path, ":%s", path);
    }
    return g_string_free(class_path, FALSE);
}

static char *fill_in(const Bot *bot, const char *word) {
    if (g_str_equal(word, "{entry}"))
        return bot_command_own_path(bot, bot->entry);
    if (g_str_has_prefix(word, "{tools}"))
        return bot_command_tool_path(bot, word + strlen("{tools}"));
    if (g_str_equal(word, "{class}"))
        return java_main_class(bot);
    return g_str_equal(word, "{classpath}") ? java_class_path(bot) : g_strdup(word);
}

static GStrv finish_command(GStrvBuilder *command, const Bot *bot, const Language *language,
                            const LanguageStep *step, GError **error) {
    if (step->program) {
        g_autofree char *program =
            bot_command_find_program(bot, step->program, step->package, error);
        if (!program)
            return NULL;
        g_strv_builder_add(command, program);
    }
    g_auto(GStrv) words = g_strsplit(step->arguments, " ", -1);
    for (char **word = words; *word; word++) {
        g_autofree char *filled = fill_in(bot, *word);
        if (!g_str_equal(*word, "{sources}"))
            g_strv_builder_add(command, filled);
        else if (!add_sources(command, bot, language, error))
            return NULL;
    }
    return g_strv_builder_end(command);
}

GStrv bot_command_to_compile(const Bot *bot, const Language *language, GError **error) {
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    return finish_command(command, bot, language, &language->compile, error);
}

GStrv bot_command_to_run(const Bot *bot, const Language *language, GError **error) {
    static const Language itself = {BOT_EXECUTABLE, .run = {.arguments = "{entry}"}};
    language = language ? language : &itself;
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_autofree char *folder = g_path_get_dirname(bot->entry);
    g_autofree char *path = bot_command_own_path(bot, folder);
    bool is_java = language->kind == BOT_JAVA || language->kind == BOT_JAR;
    // It starts beside its main file. Java gets its options as arguments, and so need not announce
    // those of the sandbox in every log.
    bool moves = bot->files && (strchr(bot->entry, '/') || (bot->copy && !bot->sandbox));
    if (moves || is_java)
        g_strv_builder_add(command, "/usr/bin/env");
    if (moves)
        g_strv_builder_add_many(command, "-C", path, NULL);
    if (is_java)
        g_strv_builder_add_many(command, "-u", "JAVA_TOOL_OPTIONS", NULL);
    return finish_command(command, bot, language, &language->run, error);
}
