// The limits on what is unpacked. What then plays is also held to the limits on a bot's files.
#pragma once

#include "bot/runtime/source/limits.h"

enum {
    // One delivery, with all the archives in it.
    MAX_DELIVERY_BYTES = 256 * 1024 * 1024,
    MAX_DELIVERY_FILES = 20000,
    MAX_DELIVERY_ARCHIVES = 32,
    MAX_ARCHIVE_NESTING = 4,
    MAX_DELIVERIES = 32, // of one student's, the latest that are looked at

    MAX_PATH_BYTES = 1024,
    MAX_PATH_PART_BYTES = 255,
    MAX_PATH_DEPTH = 32,

    // A whole class's archive.
    MAX_EXPORT_GIB = 16,
    MAX_EXPORT_FILES = 500000,
    MAX_PLAIN_GROWTH = 20, // times its size, on top of one delivery, for what is in no layout
    MAX_ENCLOSING_FOLDERS = 4,

    MAX_REMARKS = 12, // on one hand-in
    MAX_NAMED_FILES = 5,
    MAX_SHOWN_PATH_CHARACTERS = 120,
};
