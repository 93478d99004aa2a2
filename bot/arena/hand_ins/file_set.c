#include "bot/arena/hand_ins/file_set.h"

#include <errno.h>
#include <sys/stat.h>

#include "bot/arena/hand_ins/limits.h"
#include "common/base/error.h"
#include "common/base/text.h"

static void handed_file_free(void *pointer) {
    HandedFile *file = pointer;
    g_free(file->path);
    g_bytes_unref(file->bytes);
    g_free(file);
}

GPtrArray *file_set_new(void) {
    return g_ptr_array_new_with_free_func(handed_file_free);
}

void file_set_add(GPtrArray *files, const char *path, GBytes *bytes, bool is_executable) {
    HandedFile *file = g_new(HandedFile, 1);
    *file = (HandedFile){g_strdup(path), g_bytes_ref(bytes), is_executable};
    g_ptr_array_add(files, file);
}

static bool refuse_clash(const HandedFile *file, GError **error) {
    return error_usage(error, "%s is left out: a file and a folder have the same name.",
                       file->path);
}

bool handed_file_write(const HandedFile *file, const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, file->path, NULL);
    g_autofree char *parent = file->bytes ? g_path_get_dirname(path) : g_strdup(path);
    if (g_mkdir_with_parents(parent, 0755) != 0)
        return errno == ENOTDIR || errno == EEXIST
                   ? refuse_clash(file, error)
                   : error_failure(error, "Cannot make %s: %s.", parent, g_strerror(errno));
    if (!file->bytes)
        return true;
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return refuse_clash(file, error);
    gsize size;
    const char *bytes = g_bytes_get_data(file->bytes, &size);
    return g_file_set_contents_full(path, size ? bytes : "", (gssize)size, G_FILE_SET_CONTENTS_NONE,
                                    file->is_executable ? 0755 : 0644, error);
}

void remarks_add(GPtrArray *remarks, const char *format, ...) {
    if (remarks->len >= MAX_REMARKS)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *plain = text_plain(sentence, G_MAXSIZE);
    if (!g_ptr_array_find_with_equal_func(remarks, plain, g_str_equal, NULL))
        g_ptr_array_add(remarks, g_steal_pointer(&plain));
}
