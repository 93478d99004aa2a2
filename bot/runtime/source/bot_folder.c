#include "bot/runtime/source/bot_folder.h"

#include <string.h>
#include <sys/stat.h>

#include "bot/runtime/source/limits.h"

typedef struct {
    const char *top;
    GPtrArray *files;
    GQueue folders; // yet to be read, least nested first
    int entries;
    int64_t bytes;
} Walk;

static int depth_of(const char *path) {
    int depth = 0;
    for (; *path; path++)
        depth += *path == '/';
    return depth;
}

static bool is_clutter(const char *name, const char *path) {
    g_autofree char *environment_mark = g_build_filename(path, "pyvenv.cfg", NULL);
    return name[0] == '.' || strcmp(name, "__pycache__") == 0 || strcmp(name, "__MACOSX") == 0 ||
           g_file_test(environment_mark, G_FILE_TEST_EXISTS);
}

static void read_folder(Walk *walk, const char *folder) {
    g_autofree char *folder_path = g_build_filename(walk->top, folder, NULL);
    g_autoptr(GDir) entries = g_dir_open(folder_path, 0, NULL);
    const char *name;
    while (entries && walk->entries <= MAX_BOT_FILES && (name = g_dir_read_name(entries))) {
        g_autofree char *path = g_build_filename(folder_path, name, NULL);
        struct stat status;
        if (is_clutter(name, path) || lstat(path, &status) != 0)
            continue;
        walk->entries++;
        if (S_ISDIR(status.st_mode)) {
            g_queue_push_tail(&walk->folders, g_build_filename(folder, name, NULL));
        } else if (S_ISREG(status.st_mode)) {
            g_ptr_array_add(walk->files, g_build_filename(folder, name, NULL));
            walk->bytes += status.st_size;
        }
    }
}

static int compare_paths(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

GStrv bot_folder_list(const char *folder, char **excess) {
    Walk walk = {.top = folder, .files = g_ptr_array_new()};
    read_folder(&walk, "");
    while (walk.folders.head && depth_of(walk.folders.head->data) < MAX_BOT_FOLDER_DEPTH) {
        g_autofree char *next = g_queue_pop_head(&walk.folders);
        read_folder(&walk, next);
    }
    if (walk.entries > MAX_BOT_FILES)
        *excess = g_strdup_printf("The folder holds more than %d files.", MAX_BOT_FILES);
    else if (walk.bytes > MAX_BOT_BYTES)
        *excess = g_strdup_printf("The folder holds more than %d MiB.", MAX_BOT_BYTES >> 20);
    else if (walk.folders.head)
        *excess = g_strdup_printf("The folder is nested more than %d deep.", MAX_BOT_FOLDER_DEPTH);
    g_queue_clear_full(&walk.folders, g_free);
    g_ptr_array_sort(walk.files, compare_paths);
    g_ptr_array_add(walk.files, NULL);
    return (GStrv)g_ptr_array_free(walk.files, FALSE);
}
