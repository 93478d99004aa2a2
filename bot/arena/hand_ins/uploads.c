#include "bot/arena/hand_ins/uploads.h"

#include <string.h>
#include <sys/stat.h>

#include "bot/arena/hand_ins/file_name.h"
#include "bot/arena/hand_ins/limits.h"

typedef struct {
    char *name, *first_name; // the same unless it was uploaded again
    char *path, *problem;
    int64_t number;
} Upload;

static void upload_free(void *pointer) {
    Upload *upload = pointer;
    g_free(upload->name);
    g_free(upload->first_name);
    g_free(upload->path);
    g_free(upload->problem);
    g_free(upload);
}

GPtrArray *uploads_new(void) {
    return g_ptr_array_new_with_free_func(upload_free);
}

void uploads_add(GPtrArray *uploads, const LayoutPath *place, const char *path,
                 const char *problem) {
    Upload *upload = g_new(Upload, 1);
    *upload = (Upload){.name = g_strdup(place->file),
                       .first_name =
                           place->upload ? layout_first_name(place->file) : g_strdup(place->file),
                       .path = g_strdup(path),
                       .problem = g_strdup(problem),
                       .number = place->upload};
    g_ptr_array_add(uploads, upload);
}

bool uploads_hold_code(const GPtrArray *uploads) {
    for (guint index = 0; index < uploads->len; index++)
        if (file_name_is_code(((Upload *)uploads->pdata[index])->first_name))
            return true;
    return false;
}

bool uploads_are_ordered(const GPtrArray *uploads) {
    for (guint index = 0; index < uploads->len; index++)
        if (((Upload *)uploads->pdata[index])->number)
            return true;
    return false;
}

static int compare_latest_first(const void *first, const void *second) {
    const Upload *one = *(Upload *const *)first, *other = *(Upload *const *)second;
    return one->number != other->number ? (one->number < other->number ? 1 : -1)
                                        : strcmp(one->name, other->name);
}

// Returns NULL, or why it is left out.
static const char *load(const Upload *upload, const char *name, GPtrArray *files, int64_t *room) {
    struct stat status;
    if (upload->problem)
        return upload->problem;
    if (stat(upload->path, &status) != 0 || !S_ISREG(status.st_mode))
        return "it is no ordinary file";
    if (status.st_size >
        MIN(*room, file_name_is_archive(name) ? MAX_DELIVERY_BYTES : MAX_BOT_BYTES))
        return "it is too large";
    g_autoptr(GMappedFile) file = g_mapped_file_new(upload->path, false, NULL);
    if (!file)
        return "it cannot be read";
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    file_set_add(files, name, bytes, status.st_mode & S_IXUSR);
    *room -= status.st_size;
    return NULL;
}

GPtrArray *uploads_load(GPtrArray *uploads, GPtrArray *remarks) {
    g_ptr_array_sort(uploads, compare_latest_first);
    GPtrArray *files = file_set_new();
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    int64_t room = MAX_DELIVERY_BYTES;
    for (guint index = 0; index < uploads->len && files->len < MAX_DELIVERY_FILES; index++) {
        const Upload *upload = uploads->pdata[index];
        // Students who upload again from Windows do not keep to one letter case.
        bool is_latest =
            g_hash_table_add(taken, upload->number ? g_ascii_strdown(upload->first_name, -1)
                                                   : g_strdup(upload->first_name));
        // Nothing imports an archive, and oblig-8.zip is best shown as it is.
        const char *name = file_name_is_archive(upload->name) ? upload->name : upload->first_name;
        const char *problem =
            is_latest ? load(upload, name, files, &room) : "a later upload replaces it";
        // The number in map-1.txt and map-2.txt may well be the student's own.
        if (!file_name_is_code(upload->first_name) &&
            !g_str_equal(upload->name, upload->first_name) &&
            g_hash_table_add(taken, g_ascii_strdown(upload->name, -1)))
            problem = load(upload, upload->name, files, &room);
        if (problem)
            remarks_add(remarks, "%s is left out: %s.", upload->name, problem);
    }
    return files;
}

bool uploads_fill_in(GPtrArray *files, GPtrArray *uploads) {
    g_autoptr(GPtrArray) unused = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) others = uploads_load(uploads, unused);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    guint count = files->len;
    for (guint index = 0; index < count; index++)
        g_hash_table_add(taken, ((HandedFile *)files->pdata[index])->path);
    for (guint index = 0; index < others->len; index++) {
        const HandedFile *file = others->pdata[index];
        if (!file_name_is_archive(file->path) && !g_hash_table_contains(taken, file->path))
            file_set_add(files, file->path, file->bytes, file->is_executable);
    }
    return files->len > count;
}
