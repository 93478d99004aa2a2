// Reads the entries of a zip, tar, 7z or rar archive from its bytes, which may be hostile. It
// touches no file and no state of the process, so any thread may call it.
#pragma once

#include <stdint.h>

#include "bot/arena/hand_ins/file_set.h"

// What may still be unpacked. Reading takes from it.
typedef struct {
    int64_t bytes;
    int files;
} Allowance;

typedef struct {
    HandedFile file;
    const char *problem; // NULL, or why it has no bytes, such as "it is a link"
    bool is_damaged;     // and not just refused
    bool is_misplaced;   // its path is only for showing
} ArchiveEntry;

typedef struct {
    Allowance *allowance; // past it, the whole archive is refused
    // Optional: the share of whoever owns a path. Past it, only their files are refused.
    Allowance *(*share_of)(void *context, const char *path);
    // Gets every entry but clutter. It returns false, with the error, to stop.
    bool (*visit)(void *context, const ArchiveEntry *entry, GError **error);
    void *context;
} ArchiveVisitor;

// What is wrong with the archive is an ERROR_USAGE, worded like an entry's problem.
bool archive_reader_visit(GBytes *bytes, const ArchiveVisitor *visitor, GError **error);
