#include "common/base/file.h"

#include <errno.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/base/error.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

char *file_read(const char *path, size_t max_bytes, size_t *size, GError **error) {
    g_autoptr(FILE) file = fopen(path, "rbe");
    g_autofree char *bytes = g_malloc(max_bytes + 1); // pages that stay untouched cost nothing
    size_t length = file ? fread(bytes, 1, max_bytes + 1, file) : 0;
    if (!file || ferror(file)) {
        error_failure(error, "Cannot read %s: %s.", path, g_strerror(errno));
        return NULL;
    }
    if (length > max_bytes) {
        error_failure(error, "%s is larger than the limit of %zu bytes.", path, max_bytes);
        return NULL;
    }
    bytes[length] = '\0';
    if (size)
        *size = length;
    return g_memdup2(bytes, length + 1);
}

char *file_state_path(const char *name) {
    return g_build_filename(g_get_user_state_dir(), "parlor", name, NULL);
}

bool file_write_private(const char *path, const void *bytes, size_t size, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return error_failure(error, "Cannot make the folder %s: %s.", folder, g_strerror(errno));
    return g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                    error);
}

bool file_create_private(const char *path, const void *bytes, size_t size, GError **error) {
    g_autofree char *draft = g_strdup_printf("%s.%d", path, getpid());
    if (!file_write_private(draft, bytes, size, error))
        return false;
    bool is_placed = link(draft, path) == 0 || errno == EEXIST ||
                     error_failure(error, "Cannot write %s: %s.", path, g_strerror(errno));
    unlink(draft);
    return is_placed;
}

void file_allow_many_open(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}
