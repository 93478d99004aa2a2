#include "bot/arena/folder/checksums.h"

#include <errno.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "common/base/error.h"

#define RECORD_FILE ".parlor-checksums"

enum {
    PAIR_LENGTH = 2 * CHECKSUM_DIGITS + 1,
    SPARE_LINES = 256, // beyond twice those that count, before the record is written afresh
};

static const char FORGOTTEN[] = "-------------------------------- --------------------------------";

struct Checksums {
    char *path;
    GHashTable *pairs; // "CHECKSUM EARLIER" by name
    FILE *file;        // open once a line has been added
    size_t lines;
    bool is_torn; // its last line may be unfinished
};

Checksum checksum_of(const void *bytes, size_t size) {
    uint8_t hash[CHECKSUM_DIGITS / 2];
    crypto_generichash(hash, sizeof hash, size ? bytes : "", size, NULL, 0);
    Checksum checksum;
    sodium_bin2hex(checksum.digits, sizeof checksum.digits, hash, sizeof hash);
    return checksum;
}

static void remember(Checksums *checksums, const char *name, const char *pair) {
    checksums->lines++;
    if (g_str_has_prefix(pair, FORGOTTEN))
        g_hash_table_remove(checksums->pairs, name);
    else
        g_hash_table_replace(checksums->pairs, g_strdup(name), g_strndup(pair, PAIR_LENGTH));
}

static void read_lines(Checksums *checksums, FILE *file) {
    g_autofree char *line = NULL;
    size_t room = 0;
    for (ssize_t length; (length = getline(&line, &room, file)) > 0;) {
        checksums->is_torn = line[length - 1] != '\n';
        line[strcspn(line, "\r\n")] = '\0';
        if (checksums->is_torn || strlen(line) <= PAIR_LENGTH + 1)
            continue;
        g_autofree char *name = g_strcompress(line + PAIR_LENGTH + 1);
        if (!strstr(name, "/../")) // a folder from elsewhere has no say over files outside it
            remember(checksums, name, line);
    }
}

Checksums *checksums_load(const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, RECORD_FILE, NULL);
    FILE *file = fopen(path, "re");
    if (!file && errno != ENOENT) {
        error_failure(error, "Cannot read %s: %s.", path, g_strerror(errno));
        return NULL;
    }
    Checksums *checksums = g_new(Checksums, 1);
    *checksums =
        (Checksums){.path = g_steal_pointer(&path),
                    .pairs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    if (file) {
        read_lines(checksums, file);
        fclose(file);
    }
    return checksums;
}

void checksums_free(Checksums *checksums) {
    g_clear_pointer(&checksums->file, fclose);
    g_hash_table_unref(checksums->pairs);
    g_free(checksums->path);
    g_free(checksums);
}

bool checksums_has(const Checksums *checksums, const char *name) {
    return g_hash_table_contains(checksums->pairs, name);
}

bool checksums_match(const Checksums *checksums, const char *name, const Checksum *checksum) {
    const char *pair = g_hash_table_lookup(checksums->pairs, name);
    return pair && *checksum->digits && strstr(pair, checksum->digits);
}

GPtrArray *checksums_names(const Checksums *checksums, const char *prefix) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter all;
    g_hash_table_iter_init(&all, checksums->pairs);
    for (void *name; g_hash_table_iter_next(&all, &name, NULL);)
        if (g_str_has_prefix(name, prefix))
            g_ptr_array_add(names, g_strdup(name));
    return names;
}

static void append_line(void *name, void *pair, void *lines) {
    g_autofree char *escaped = g_strescape(name, NULL);
    g_string_append_printf(lines, "%s %s\n", (char *)pair, escaped);
}

bool checksums_write_afresh(Checksums *checksums, GError **error) {
    g_autoptr(GString) lines = g_string_new("");
    g_hash_table_foreach(checksums->pairs, append_line, lines);
    g_clear_pointer(&checksums->file, fclose);
    if (!g_file_set_contents(checksums->path, lines->str, (gssize)lines->len, error))
        return false;
    checksums->lines = g_hash_table_size(checksums->pairs);
    checksums->is_torn = false;
    return true;
}

static bool add_line(Checksums *checksums, const char *name, const char *pair, GError **error) {
    size_t most_lines = 2 * (size_t)g_hash_table_size(checksums->pairs) + SPARE_LINES;
    if ((checksums->is_torn || checksums->lines > most_lines) &&
        !checksums_write_afresh(checksums, error))
        return false;
    g_autoptr(GString) line = g_string_new("");
    append_line((char *)name, (char *)pair, line);
    if (!checksums->file)
        checksums->file = fopen(checksums->path, "ae");
    if (!checksums->file || fputs(line->str, checksums->file) < 0 || fflush(checksums->file) != 0) {
        checksums->is_torn = true;
        return error_failure(error, "Cannot write %s: %s.", checksums->path, g_strerror(errno));
    }
    remember(checksums, name, pair);
    return true;
}

bool checksums_set(Checksums *checksums, const char *name, const Checksum *checksum,
                   const Checksum *earlier, GError **error) {
    g_autofree char *pair =
        g_strjoin(" ", checksum->digits, (*earlier->digits ? earlier : checksum)->digits, NULL);
    return add_line(checksums, name, pair, error);
}

bool checksums_copy(Checksums *checksums, const char *from, const char *to, GError **error) {
    const char *pair = g_hash_table_lookup(checksums->pairs, from);
    return !pair || add_line(checksums, to, pair, error);
}

bool checksums_forget(Checksums *checksums, const char *name, GError **error) {
    return !checksums_has(checksums, name) || add_line(checksums, name, FORGOTTEN, error);
}
