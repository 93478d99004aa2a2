#include "bot/sandbox/usage.h"

#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

enum {
    KERNEL_BYTES_FOR_A_FILE = 1024
};

// Its share of the pages that it maps. A process that hides its maps is charged for all of them.
static int64_t share_bytes(pid_t process) {
    g_autofree char *path = g_strdup_printf("/proc/%d/smaps_rollup", process), *maps = NULL;
    const char *share =
        g_file_get_contents(path, &maps, NULL, NULL) ? strstr(maps, "\nPss:") : NULL;
    if (share)
        return g_ascii_strtoll(share + strlen("\nPss:"), NULL, 10) * 1024;
    return process_tree_resident_bytes(process);
}

// The size of the scratch space does not limit the number of empty files in it.
static void add_files(Usage *usage, pid_t first_process, const char *scratch) {
    g_autofree char *path = g_strdup_printf("/proc/%d/root%s", first_process, scratch);
    struct statvfs space;
    if (statvfs(path, &space) == 0)
        usage->memory_bytes += (int64_t)(space.f_files - space.f_ffree) * KERNEL_BYTES_FOR_A_FILE;
    else
        usage->sees_inside = false;
}

static bool has_own_proc(pid_t first_process) {
    g_autofree char *folder = g_strdup_printf("/proc/%d/root/proc", first_process);
    struct stat ours, theirs;
    return stat("/proc", &ours) == 0 && stat(folder, &theirs) == 0 && ours.st_dev != theirs.st_dev;
}

Usage usage_from_reading(pid_t first_process, const TreeUsage *tree) {
    Usage usage = {tree->tasks, tree->cpu_us / 1000, tree->resident_bytes,
                   has_own_proc(first_process)};
    if (usage.sees_inside) {
        add_files(&usage, first_process, "/tmp");
        add_files(&usage, first_process, "/dev/shm");
    }
    return usage;
}

Usage usage_measure(pid_t first_process, bool exact) {
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(pid_t));
    TreeUsage tree;
    bool is_read = process_tree_measure(first_process, &tree, ids, NULL);
    if (exact)
        tree.resident_bytes = 0;
    for (guint index = 0; exact && index < ids->len; index++)
        tree.resident_bytes += share_bytes(g_array_index(ids, pid_t, index));
    Usage usage = usage_from_reading(first_process, &tree);
    usage.sees_inside &= is_read;
    return usage;
}
