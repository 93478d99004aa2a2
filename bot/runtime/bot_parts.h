// The inside of a Bot, for bot.c, which finds out what it is, and for those that make it run.
#pragma once

#include "bot/runtime/source/bot_kind.h"
#include "bot/sandbox/sandbox.h"

struct Bot {
    BotKind kind;
    char *argument, *name, *class_name;
    char *path;
    GStrv files;     // if it is a folder
    char *home;      // the folder itself, or the one that the file is in
    char *entry;     // the file to run, from there
    GStrv remarks;   // may be NULL
    char *excess;    // how it is too large for the sandbox, if it is
    bool needs_copy; // even with no sandbox, as its script cannot run as it was saved

    // Set by its preparation.
    Sandbox *sandbox;
    char *copy;       // the sandbox's copy of its files
    char *tools;      // holds the compiled program, or the module that runs course brains
    bool wants_numpy; // its Python mentions that
    size_t python_bytes;
    GStrv command;
    char *problem;
};

#define COMMAND_PREFIX "exec:"
