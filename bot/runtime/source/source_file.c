#include "bot/runtime/source/source_file.h"

#include <stdio.h>
#include <string.h>

#include "bot/runtime/source/limits.h"
#include "common/base/text.h"

enum {
    PROGRAM_START_BYTES = 256 // hold the #! line
};

static char *read_start(const char *path, size_t most) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return g_strdup("");
    g_autofree char *start = g_malloc(most + 1);
    start[fread(start, 1, most, file)] = '\0';
    fclose(file);
    return g_strdup(start +
                    (g_str_has_prefix(start, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0));
}

static char *without_comments(const char *text, const Language *language) {
    g_autofree char *lines = g_strdelimit(g_strdup(text), "\r", '\n');
    g_autoptr(GRegex) comments = g_regex_new(language->comment_pattern, G_REGEX_RAW, 0, NULL);
    char *code = g_regex_replace(comments, lines, -1, 0, "\\1", 0, NULL);
    return code ? code : g_steal_pointer(&lines);
}

static SourceFile *read_source_file(const char *home, const char *path) {
    g_autofree char *whole = g_build_filename(home, path, NULL);
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    SourceFile *file = g_new(SourceFile, 1);
    *file = (SourceFile){.path = g_strdup(path),
                         .folder = g_ascii_strdown(path, name - path),
                         .name = g_ascii_strdown(name, -1),
                         .language = language_of(name),
                         .is_executable = g_file_test(whole, G_FILE_TEST_IS_EXECUTABLE)};
    for (const char *at = path; *at; at++)
        file->depth += *at == '/';
    bool is_text = file->language && file->language->comment_pattern;
    file->text = read_start(whole, is_text ? SNIFFED_BYTES : PROGRAM_START_BYTES);
    file->code = is_text ? without_comments(file->text, file->language) : g_strdup("");
    return file;
}

static void free_source_file(void *pointer) {
    SourceFile *file = pointer;
    g_free(file->path);
    g_free(file->folder);
    g_free(file->name);
    g_free(file->text);
    g_free(file->code);
    g_free(file);
}

GPtrArray *source_files_read(const char *home, char *const *paths) {
    GPtrArray *files = g_ptr_array_new_with_free_func(free_source_file);
    for (; *paths; paths++)
        g_ptr_array_add(files, read_source_file(home, *paths));
    return files;
}

bool source_file_matches(const SourceFile *file, const char *pattern) {
    return g_regex_match_simple(pattern, file->code, G_REGEX_RAW, 0);
}

char *source_file_find(const SourceFile *file, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, file->code, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

void source_file_collect(const SourceFile *file, const char *pattern, GHashTable *set) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, file->code, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *found = g_match_info_fetch(match, 1);
        g_hash_table_add(set, g_ascii_strdown(found, -1));
    }
}

bool source_file_is_main(const SourceFile *file) {
    const Language *language = file->language;
    return language && language->main_pattern && source_file_matches(file, language->main_pattern);
}

bool source_file_is_program(const SourceFile *file) {
    return g_str_has_prefix(file->text, "#!") || g_str_has_prefix(file->text, "\177ELF");
}

bool source_file_is_course_brain(const SourceFile *file) {
    if (!language_has_kind(file->name, BOT_PYTHON) ||
        (strstr(file->code, "stdin") && strstr(file->code, "json")))
        return false;
    return g_str_equal(file->name, "sauehjerne.py") ||
           source_file_matches(file, "[ \\t]def[ \\t]+velg_retning\\b|"
                                     "\\bclass[ \\t]+\\w+\\([\\w.]*[hH]jerne\\w*\\)");
}
