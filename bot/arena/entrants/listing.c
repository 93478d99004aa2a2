#include "bot/arena/entrants/listing.h"

#include <string.h>

#include "bot/arena/hand_ins/file_name.h"

static int compare_paths(const void *one, const void *other) {
    return strverscmp(*(char *const *)one, *(char *const *)other);
}

GPtrArray *listing_read(const char *folder, GError **error) {
    g_autoptr(GDir) open_folder = g_dir_open(folder, 0, error);
    if (!open_folder)
        return NULL;
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(open_folder));)
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

gboolean listing_is_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

gboolean listing_is_clutter(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    return file_name_is_clutter(name);
}

const char *listing_only_content(const GPtrArray *paths) {
    const char *only = NULL;
    for (guint index = 0; index < paths->len; index++) {
        const char *path = paths->pdata[index];
        if (listing_is_clutter(path) || !(listing_is_folder(path) || file_name_is_code(path)))
            continue;
        if (only)
            return NULL;
        only = path;
    }
    return only;
}

gboolean listing_encloses(const char *folder, const char *path) {
    g_autofree char *real_folder = realpath(folder, NULL);
    g_autofree char *real_path = realpath(path, NULL);
    if (!real_folder || !real_path)
        return FALSE;
    g_autofree char *outer = g_build_filename(real_folder, "/", NULL);
    g_autofree char *inner = g_build_filename(real_path, "/", NULL);
    return g_str_has_prefix(inner, outer);
}
