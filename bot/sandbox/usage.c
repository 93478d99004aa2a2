#include "bot/sandbox/usage.h"

#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

// Fields of /proc/PID/stat, counted from the one after the name.
enum {
    STAT_FIRST_TIME = 11, // user and system, then the same for children that have been reaped
    STAT_LAST_TIME = 14,
    STAT_THREADS = 17,
    STAT_RESIDENT_PAGES = 21,
    STAT_FIELDS,
};

enum {
    KERNEL_BYTES_FOR_A_FILE = 1024
};

static char *read_text(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    return text;
}

static bool read_stat(const char *process, int64_t fields[STAT_FIELDS]) {
    g_autofree char *text = read_text(process, "stat");
    const char *at = text ? strrchr(text, ')') : NULL;
    for (int i = 0; i < STAT_FIELDS; i++) {
        if (!at || !(at = strchr(at + 1, ' ')))
            return false;
        fields[i] = g_ascii_strtoll(at, NULL, 10);
    }
    return true;
}

// A process whose first thread has ended shows its memory only under the other threads.
static int64_t pages_of_threads(const char *process) {
    g_autofree char *folder = g_build_filename(process, "task", NULL);
    g_autoptr(GDir) threads = g_dir_open(folder, 0, NULL);
    int64_t fields[STAT_FIELDS];
    for (const char *name; threads && (name = g_dir_read_name(threads));) {
        g_autofree char *thread = g_build_filename(folder, name, NULL);
        if (read_stat(thread, fields) && fields[STAT_RESIDENT_PAGES] > 0)
            return fields[STAT_RESIDENT_PAGES];
    }
    return 0;
}

static void add_process(Usage *usage, const char *process, bool exact) {
    int64_t fields[STAT_FIELDS];
    if (!read_stat(process, fields))
        return;
    usage->tasks += (int)fields[STAT_THREADS];
    for (int i = STAT_FIRST_TIME; i <= STAT_LAST_TIME; i++)
        usage->cpu_ms += fields[i] * 1000 / sysconf(_SC_CLK_TCK);

    g_autofree char *maps = exact ? read_text(process, "smaps_rollup") : NULL;
    const char *share = maps ? strstr(maps, "\nPss:") : NULL;
    int64_t pages = fields[STAT_RESIDENT_PAGES];
    if (share)
        usage->memory_bytes += g_ascii_strtoll(share + strlen("\nPss:"), NULL, 10) * 1024;
    else
        usage->memory_bytes += (pages ? pages : pages_of_threads(process)) * sysconf(_SC_PAGESIZE);
}

// The size of the scratch space does not limit the number of empty files in it.
static void add_files(Usage *usage, int first_process, const char *scratch) {
    g_autofree char *path = g_strdup_printf("/proc/%d/root%s", first_process, scratch);
    struct statvfs space;
    if (statvfs(path, &space) == 0)
        usage->memory_bytes += (int64_t)(space.f_files - space.f_ffree) * KERNEL_BYTES_FOR_A_FILE;
}

Usage usage_measure(int first_process, bool exact) {
    Usage usage = {0};
    g_autofree char *folder = g_strdup_printf("/proc/%d/root/proc", first_process);
    struct stat ours, theirs;
    if (stat("/proc", &ours) != 0 || stat(folder, &theirs) != 0 || ours.st_dev == theirs.st_dev)
        return usage;
    g_autoptr(GDir) processes = g_dir_open(folder, 0, NULL);
    for (const char *name; processes && (name = g_dir_read_name(processes));) {
        if (!g_ascii_isdigit(name[0]))
            continue;
        g_autofree char *process = g_build_filename(folder, name, NULL);
        add_process(&usage, process, exact);
    }
    add_files(&usage, first_process, "/tmp");
    add_files(&usage, first_process, "/dev/shm");
    return usage;
}
