#include "bot/arena/folder/own_files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bot/arena/contest/limits.h"
#include "bot/arena/folder/checksums.h"
#include "common/base/error.h"
#include "common/base/text.h"

#define KEPT_FOLDER "kept"
// One name serves a whole folder, so what a killed run leaves goes with the next write there.
#define UNFINISHED_FILE ".parlor-unfinished"
#define PICTURE_SEAL "<!-- parlor-arena %s -->\n"

struct OwnFiles {
    char *folder;
    int lock;
    Checksums *checksums;
    size_t kept;
};

static bool exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

// NULL for anything but a readable file, and so for a link.
static GMappedFile *map_file(const char *path) {
    struct stat status;
    bool is_file = lstat(path, &status) == 0 && S_ISREG(status.st_mode);
    return is_file ? g_mapped_file_new(path, FALSE, NULL) : NULL;
}

static bool make_folder(const char *path, GError **error) {
    return g_mkdir_with_parents(path, 0777) == 0 ||
           error_failure(error, "Cannot make the folder %s: %s.", path, g_strerror(errno));
}

static bool make_parent(const char *path, GError **error) {
    g_autofree char *parent = g_path_get_dirname(path);
    return make_folder(parent, error);
}

static bool move_file(const char *from, const char *to, GError **error) {
    return rename(from, to) == 0 ||
           error_failure(error, "Cannot move %s to %s: %s.", from, to, g_strerror(errno));
}

// "a.csv" gives "a.1.csv", or the first number that is free.
static char *free_path(const char *path) {
    const char *dot = strrchr(path, '.');
    const char *ending = dot && !strchr(dot, '/') ? dot : strchr(path, '\0');
    for (int number = 1;; number++) {
        g_autofree char *numbered =
            g_strdup_printf("%.*s.%d%s", (int)(ending - path), path, number, ending);
        if (!exists(numbered))
            return g_steal_pointer(&numbered);
    }
}

// Gives the file a second name, so that the first is never missing while it is replaced. Where
// there can be no links, as on a memory stick, the file is moved.
static bool keep(const char *path, const char *place, const char *why, GError **error) {
    g_autofree char *kept = free_path(place);
    if (!make_parent(kept, error) || (link(path, kept) != 0 && !move_file(path, kept, error)))
        return false;
    if (why) {
        g_autofree char *note =
            g_strdup_printf("%s %s, so it was moved aside to %s", path, why, kept);
        g_autofree char *shown = text_plain(note, G_MAXSIZE);
        fprintf(stderr, "note: %s\n", shown);
    }
    return true;
}

static char *path_of(const OwnFiles *files, const char *name) {
    return g_build_filename(files->folder, name, NULL);
}

// Makes sure that nothing is lost if the name goes. `own` gets the checksum of a file that is ours.
static bool keep_unless_ours(OwnFiles *files, const char *name, Checksum *own, GError **error) {
    *own = (Checksum){0};
    g_autofree char *path = path_of(files, name);
    if (!exists(path))
        return true;
    bool is_known = checksums_has(files->checksums, name);
    g_autoptr(GMappedFile) file = is_known ? map_file(path) : NULL;
    if (file) {
        Checksum found =
            checksum_of(g_mapped_file_get_contents(file), g_mapped_file_get_length(file));
        if (checksums_match(files->checksums, name, &found)) {
            *own = found;
            return true;
        }
    }
    g_autofree char *place = g_build_filename(files->folder, KEPT_FOLDER, name, NULL);
    const char *why = is_known ? "has been changed" : "may hold changes of yours";
    // Those in subfolders can be thousands.
    bool is_listed = !strchr(name, '/') || ++files->kept <= MAX_LISTED_LINES;
    return keep(path, place, is_listed ? why : NULL, error);
}

OwnFiles *own_files_open(const char *folder, GError **error) {
    if (!make_folder(folder, error))
        return NULL;
    g_autoptr(OwnFiles) files = g_new(OwnFiles, 1);
    *files = (OwnFiles){.folder = g_strdup(folder)};
    if ((files->lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0)
        error_failure(error, "Cannot open the folder %s: %s.", folder, g_strerror(errno));
    else if (flock(files->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        error_failure(error, "Another parlor-arena is writing to %s.", folder);
    else
        files->checksums = checksums_load(folder, error);
    return files->checksums ? g_steal_pointer(&files) : NULL;
}

void own_files_free(OwnFiles *files) {
    if (files->kept > MAX_LISTED_LINES) {
        g_autofree char *kept = path_of(files, KEPT_FOLDER);
        g_autofree char *shown = text_plain(kept, G_MAXSIZE);
        fprintf(stderr, "note: %zu more were moved aside into %s\n", files->kept - MAX_LISTED_LINES,
                shown);
    }
    g_clear_pointer(&files->checksums, checksums_free);
    if (files->lock >= 0)
        close(files->lock);
    g_free(files->folder);
    g_free(files);
}

const char *own_files_folder(const OwnFiles *files) {
    return files->folder;
}

bool own_files_make_folder(OwnFiles *files, const char *name, GError **error) {
    g_autofree char *path = path_of(files, name);
    return make_folder(path, error);
}

// A file that replaces another must be on the disk first, or a power cut could take both.
static bool write_new(const char *path, const void *bytes, size_t size, int mode, bool replaces,
                      GError **error) {
    unlink(path);
    GFileSetContentsFlags flags = replaces ? G_FILE_SET_CONTENTS_DURABLE : G_FILE_SET_CONTENTS_NONE;
    if (g_file_set_contents_full(path, bytes, (gssize)size, flags, mode, error))
        return true;
    unlink(path);
    return false;
}

static bool write_file(OwnFiles *files, const char *name, const void *bytes, size_t size, int mode,
                       GError **error) {
    g_autofree char *path = path_of(files, name);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *unfinished = g_build_filename(parent, UNFINISHED_FILE, NULL);
    Checksum checksum = checksum_of(bytes, size), earlier;
    if (!make_folder(parent, error) || !keep_unless_ours(files, name, &earlier, error))
        return false;
    if (g_str_equal(earlier.digits, checksum.digits))
        return true;
    return write_new(unfinished, bytes, size, mode, exists(path), error) &&
           checksums_set(files->checksums, name, &checksum, &earlier, error) &&
           move_file(unfinished, path, error);
}

bool own_files_write(OwnFiles *files, const char *name, const void *bytes, size_t size,
                     GError **error) {
    return write_file(files, name, bytes, size, 0666, error);
}

bool own_files_write_private(OwnFiles *files, const char *name, const void *bytes, size_t size,
                             GError **error) {
    return write_file(files, name, bytes, size, 0600, error);
}

bool own_files_remove(OwnFiles *files, const char *name, GError **error) {
    g_autofree char *path = path_of(files, name);
    Checksum own;
    if (!keep_unless_ours(files, name, &own, error))
        return false;
    if (exists(path) && unlink(path) != 0)
        return error_failure(error, "Cannot remove %s: %s.", path, g_strerror(errno));
    return checksums_forget(files->checksums, name, error);
}

static bool remove_unwanted(OwnFiles *files, const char *prefix, GHashTable *wanted,
                            GError **error) {
    g_autoptr(GPtrArray) names = checksums_names(files->checksums, prefix);
    for (guint index = 0; index < names->len; index++)
        if (!(wanted && g_hash_table_contains(wanted, names->pdata[index])) &&
            !own_files_remove(files, names->pdata[index], error))
            return false;
    return true;
}

bool own_files_remove_others(OwnFiles *files, const char *subfolder, GHashTable *wanted,
                             GError **error) {
    g_autofree char *prefix = g_strconcat(subfolder, "/", NULL);
    return remove_unwanted(files, prefix, wanted, error);
}

bool own_files_remove_all(OwnFiles *files, const char *prefix, GError **error) {
    return remove_unwanted(files, prefix, NULL, error);
}

bool own_files_forget_removed(OwnFiles *files, GError **error) {
    return checksums_write_afresh(files->checksums, error);
}

bool own_files_move(OwnFiles *files, const char *from, const char *to, GError **error) {
    g_autofree char *old_path = path_of(files, from), *new_path = path_of(files, to);
    return own_files_remove(files, to, error) && make_parent(new_path, error) &&
           checksums_copy(files->checksums, from, to, error) &&
           move_file(old_path, new_path, error) && checksums_forget(files->checksums, from, error);
}

bool own_files_knows(const OwnFiles *files, const char *name) {
    return checksums_has(files->checksums, name);
}

static char *seal_for(const char *svg, size_t size) {
    Checksum checksum = checksum_of(svg, size);
    return g_strdup_printf(PICTURE_SEAL, checksum.digits);
}

static bool is_sealed(const char *path) {
    size_t seal_size = strlen(PICTURE_SEAL) - strlen("%s") + CHECKSUM_DIGITS;
    g_autoptr(GMappedFile) file = map_file(path);
    if (!file || g_mapped_file_get_length(file) < seal_size)
        return false;
    const char *svg = g_mapped_file_get_contents(file);
    size_t size = g_mapped_file_get_length(file) - seal_size;
    g_autofree char *seal = seal_for(svg, size);
    return memcmp(svg + size, seal, seal_size) == 0;
}

bool own_files_write_picture(const char *path, const char *svg, GError **error) {
    if (exists(path) && !is_sealed(path) && !keep(path, path, "may hold changes of yours", error))
        return false;
    g_autofree char *seal = seal_for(svg, strlen(svg));
    g_autofree char *sealed = g_strconcat(svg, seal, NULL);
    return g_file_set_contents(path, sealed, -1, error);
}
