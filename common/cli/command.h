// A program's commands and options as tables, which drive parsing, --help, the manual page and
// shell completion.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "common/net/limit_table.h"

typedef enum {
    OPTION_FLAG,   // target is a bool *
    OPTION_TEXT,   // char **, left alone unless given; it lives until the command returns
    OPTION_LIST,   // char ***, NULL-terminated: the option may be repeated
    OPTION_NUMBER, // int *, from min to max
    OPTION_LIMITS, // LimitArguments *: a list whose keys the help shows
} OptionKind;

typedef struct {
    const LimitEntry *table;
    char **values; // for limit_table_parse
} LimitArguments;

typedef struct {
    const char *name; // without the dashes; NULL ends a table
    OptionKind kind;
    void *target;
    const char *placeholder; // such as "FILE"
    const char *help;        // NULL for an option that only Parlor's own programs use
    int min, max;
} Option;

enum {
    ANY_NUMBER_OF_ARGUMENTS = G_MAXINT
};

typedef struct {
    const char *name;      // NULL for what the program does when no command is named
    const char *arguments; // such as "GAME BOT..."
    int min_arguments, max_arguments;
    const char *summary;   // NULL for a command that only Parlor's own programs use
    const Option *options; // may be NULL
    // Gets the arguments, NULL-terminated. On false the error is printed, and its code is the
    // exit status (1 if it is not a PARLOR_ERROR).
    bool (*run)(char **arguments, GError **error);
} Command;

typedef struct {
    const char *name;
    const char *summary;            // one line
    const char *description;        // paragraphs for --help and the manual page
    const Option *options;          // for every command, before or after its name; may be NULL
    const Command *const *commands; // ends with NULL
} Program;
