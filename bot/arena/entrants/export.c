#include "bot/arena/entrants/export.h"

#include <string.h>

#include "bot/arena/entrants/listing.h"
#include "bot/arena/hand_ins/file_name.h"
#include "bot/arena/hand_ins/file_set.h"
#include "bot/arena/hand_ins/limits.h"

// `top` is the length of the part of the path that is outside the export.
static LayoutPath *read_path(const char *path, size_t top, bool is_folder, bool is_in_export) {
    g_autofree char *clean = file_name_clean(path + top);
    g_autofree char *marked = g_strconcat(clean, is_folder ? "/" : "", NULL);
    return layout_read_path(marked, is_in_export);
}

static size_t top_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

LayoutPath *export_identify(const char *path, bool is_in_export) {
    bool is_folder = listing_is_folder(path);
    LayoutPath *place = read_path(path, top_of(path), is_folder, is_in_export);
    g_autoptr(GPtrArray) inside = !place && is_folder ? listing_read(path, NULL) : NULL;
    for (guint index = 0; inside && index < inside->len && !place; index++)
        place = read_path(inside->pdata[index], top_of(path),
                          listing_is_folder(inside->pdata[index]), is_in_export);
    return place;
}

// A student's own run_1_2_a.txt and run_1_3_a.txt make no export of the folder with their brain.
// Other folders count only against a flat layout, as they may be students who handed in nothing.
static bool is_export(const GPtrArray *paths) {
    int fitting = 0, fitting_code = 0, others = 0, other_code = 0, other_folders = 0;
    bool is_flat = true;
    for (guint index = 0; index < paths->len; index++) {
        const char *path = paths->pdata[index];
        if (listing_is_clutter(path))
            continue;
        g_autoptr(LayoutPath) place = export_identify(path, true);
        bool is_folder = listing_is_folder(path), is_code = file_name_is_code(path);
        if (place) {
            fitting++;
            fitting_code += is_code || is_folder;
            is_flat &= place->upload > 0;
        } else {
            others++;
            other_code += is_code;
            other_folders += is_folder;
        }
    }
    return fitting_code > other_code + (is_flat ? other_folders : 0) ||
           (fitting > 1 && others == 0);
}

char *export_find(const char *folder) {
    g_autofree char *current = g_strdup(folder);
    for (int depth = 0; depth <= MAX_ENCLOSING_FOLDERS; depth++) {
        g_autoptr(GPtrArray) paths = listing_read(current, NULL);
        if (paths && is_export(paths))
            return g_steal_pointer(&current);
        const char *only = paths ? listing_only_content(paths) : NULL;
        if (!only || !listing_is_folder(only))
            break;
        g_free(current);
        current = g_strdup(only);
    }
    return NULL;
}

static void collect_file(const char *path, size_t top, GHashTable *problems,
                         Submission *submission) {
    g_autoptr(LayoutPath) place = read_path(path, top, false, true);
    bool is_link = g_file_test(path, G_FILE_TEST_IS_SYMLINK);
    if (!place)
        remarks_add(submission->remarks, "%s is left out: it is in no delivery.", path + top);
    else if (*place->file && !file_name_is_clutter(place->file))
        submission_add(submission, place, path,
                       is_link ? "it is a link" : g_hash_table_lookup(problems, path));
}

void export_collect(const char *path, GHashTable *problems, Submission *submission) {
    size_t top = top_of(path);
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(found, g_strdup(path));
    for (guint index = 0; index < found->len; index++) {
        const char *next = found->pdata[index];
        if (index > 0 && listing_is_clutter(next))
            continue;
        if (!listing_is_folder(next) || (index > 0 && g_file_test(next, G_FILE_TEST_IS_SYMLINK))) {
            collect_file(next, top, problems, submission);
            continue;
        }
        GPtrArray *inside = strlen(next + top) <= MAX_PATH_BYTES ? listing_read(next, NULL) : NULL;
        if (inside)
            g_ptr_array_extend_and_steal(found, inside);
        else
            remarks_add(submission->remarks, "%s is left out: it cannot be read.", next + top);
    }
}

bool export_is_mistaken_for(const Bot *bot) {
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const char *const *file = bot_files(bot); file && *file; file++) {
        for (const char *at = *file; file_name_is_code(*file) && (at = strchr(at, '/'));) {
            g_autoptr(LayoutPath) place = read_path(++at, 0, false, false);
            if (place)
                g_hash_table_add(ids, g_strdup(place->id));
        }
    }
    return g_hash_table_size(ids) > 1;
}
