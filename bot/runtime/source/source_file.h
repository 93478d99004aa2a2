// One of a bot's files, as far as its text tells. Nothing is run: that is for the sandbox.
#pragma once

#include <glib.h>

#include "bot/runtime/source/language.h"

typedef struct {
    char *path;               // within the bot's folder
    char *folder, *name;      // the parts of that path in lower case; the folder is "" or ends in /
    int depth;                // 0 at the top
    const Language *language; // may be NULL
    char *text;               // its start; "" if it cannot be read
    char *code;               // the same without comments
    bool is_executable;
} SourceFile;

// A SourceFile for each of these paths from `home`, in their order. The caller unrefs the array.
GPtrArray *source_files_read(const char *home, char *const *paths);

bool source_file_matches(const SourceFile *file, const char *pattern);
// The pattern's first group in its first match, for the caller to free; or NULL.
char *source_file_find(const SourceFile *file, const char *pattern);
// Adds the first group of each match, in lower case, to a set that owns its keys.
void source_file_collect(const SourceFile *file, const char *pattern, GHashTable *set);

bool source_file_is_main(const SourceFile *file);
// A Linux program, or a script that starts with #!.
bool source_file_is_program(const SourceFile *file);
// connect_finder.py has the same rule.
bool source_file_is_course_brain(const SourceFile *file);
