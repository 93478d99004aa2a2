// The record of what was written into an output folder, for own_files. It is a file of lines,
// "CHECKSUM EARLIER NAME", of which the last for a name counts. A line is added before its file is
// put in place, so whenever we are killed the file has one of the two checksums.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    CHECKSUM_DIGITS = 32
};

// All zeros is that of no file.
typedef struct {
    char digits[CHECKSUM_DIGITS + 1];
} Checksum;

typedef struct Checksums Checksums;

Checksum checksum_of(const void *bytes, size_t size);

// A folder without the record has an empty one. Lines that make no sense are passed over.
Checksums *checksums_load(const char *folder, GError **error);
void checksums_free(Checksums *checksums);

bool checksums_has(const Checksums *checksums, const char *name);
bool checksums_match(const Checksums *checksums, const char *name, const Checksum *checksum);
// The caller unrefs the array.
GPtrArray *checksums_names(const Checksums *checksums, const char *prefix);

// `earlier` is of the file that is about to be replaced.
bool checksums_set(Checksums *checksums, const char *name, const Checksum *checksum,
                   const Checksum *earlier, GError **error);
bool checksums_copy(Checksums *checksums, const char *from, const char *to, GError **error);
bool checksums_forget(Checksums *checksums, const char *name, GError **error);
// Until then, the record may still hold names that were forgotten.
bool checksums_write_afresh(Checksums *checksums, GError **error);
