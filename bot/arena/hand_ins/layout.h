// The one table of how learning platforms lay out the hand-ins of a class.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// What a path within an export says. No text is NULL.
typedef struct {
    char *name, *id; // the student's or the group's
    char *file;      // as it was handed in; empty if the path only shows that there is a student
    char *deadline;  // as it is spelled; empty if the platform exports only one attempt
    int64_t upload;  // higher for a later one; 0 unless the platform numbers and renames uploads
    bool is_late;
} LayoutPath;

// NULL if it is in no layout. A folder's path ends in a slash. Without `is_in_export`, layouts that
// ordinary names can fit by chance are not tried.
LayoutPath *layout_read_path(const char *path, bool is_in_export);
void layout_path_free(LayoutPath *path);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LayoutPath, layout_path_free)

// As the number YYYYMMDDHHMM, or -1 if it is no date.
int64_t layout_read_deadline(const char *deadline);
// The name that a file had before the platform marked it as uploaded again. The caller frees it.
char *layout_first_name(const char *file);
