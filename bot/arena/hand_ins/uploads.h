// The files of one delivery where they lie on the disk, and under the names that the student meant.
#pragma once

#include "bot/arena/hand_ins/file_set.h"
#include "bot/arena/hand_ins/layout.h"

GPtrArray *uploads_new(void);
void uploads_add(GPtrArray *uploads, const LayoutPath *place, const char *path,
                 const char *problem);

bool uploads_hold_code(const GPtrArray *uploads);
// Whether the platform tells which came last. uploads_load then gives that first.
bool uploads_are_ordered(const GPtrArray *uploads);

// A file set with the latest upload of each file. `remarks` is told of what is left out.
GPtrArray *uploads_load(GPtrArray *uploads, GPtrArray *remarks);
// Adds to a file set the uploads that it lacks, but no archives. False if there are none.
bool uploads_fill_in(GPtrArray *files, GPtrArray *uploads);
