// One hand-in that comes from no platform: a file, a folder or an archive.
#pragma once

#include "bot/arena/hand_ins/submission.h"

// Adds its files to the submission if it is or holds an archive, or if `problems`, as
// class_archive_unpack fills it, has one of them. Otherwise it can play where it is.
bool plain_hand_in_collect(const char *path, GHashTable *problems, Submission *submission);
