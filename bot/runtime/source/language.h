// The one table of the languages that a bot may be written in.
#pragma once

#include <stdbool.h>

#include "bot/runtime/source/bot_kind.h"

// A command's words may hold {entry}, the file that plays; {tools}, the folder for what is
// compiled; and for Java {class} and {classpath}. The word {sources} stands for many.
typedef struct {
    const char *program, *package; // to be found on this machine; NULL if the command is whole
    const char *arguments;         // NULL if there is no such step
} LanguageStep;

typedef struct {
    BotKind kind;
    const char *endings;      // each followed by a space
    const char *main_pattern; // tells a program's main file from its other files; NULL for any
    const char *comment_pattern;
    LanguageStep compile, run;
} Language;

#define LANGUAGE_ENDINGS ".py, .js, .c, .cpp, .java or .jar"

// By the file's ending, in any letter case; NULL if it has none of ours.
const Language *language_of(const char *path);
bool language_has_kind(const char *path, BotKind kind);
