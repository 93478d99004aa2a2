#include "common/process/machine.h"

#include <glib.h>
#include <pthread.h>
#include <stdbool.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/statvfs.h>

// What a program must be able to count on.
enum {
    PROGRAM_TASKS = 80,
    PROGRAM_MEMORY_KIB = 512 * 1024,
    PROGRAM_DISK_BYTES = 64 * 1024 * 1024,
    PROGRAM_DESCRIPTORS = 8, // of ours
    OWN_DESCRIPTORS = 64,
};

// The number after a key in one of the kernel's lists, or -1.
static int64_t read_figure(const char *path, const char *key) {
    g_autofree char *text = NULL;
    const char *found = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, key) : NULL;
    return found ? g_ascii_strtoll(found + strlen(key), NULL, 10) : -1;
}

int64_t machine_memory_kills(void) {
    return read_figure("/proc/vmstat", "\noom_kill ");
}

static void *wait_for_gate(void *gate) {
    g_mutex_lock(gate);
    g_mutex_unlock(gate);
    return NULL;
}

static bool lacks_processes(void) {
    static GMutex gate;
    pthread_t threads[PROGRAM_TASKS];
    int count = 0;
    g_mutex_lock(&gate);
    while (count < PROGRAM_TASKS &&
           pthread_create(&threads[count], NULL, wait_for_gate, &gate) == 0)
        count++;
    g_mutex_unlock(&gate);
    for (int index = 0; index < count; index++)
        pthread_join(threads[index], NULL);
    return count < PROGRAM_TASKS;
}

static bool lacks_memory(void) {
    return read_figure("/proc/meminfo", "\nMemAvailable:") < PROGRAM_MEMORY_KIB;
}

static bool is_nearly_full(const char *folder) {
    struct statvfs disk;
    return statvfs(folder, &disk) == 0 &&
           ((uint64_t)disk.f_bavail * disk.f_frsize < PROGRAM_DISK_BYTES ||
            (disk.f_files > 0 && disk.f_favail == 0));
}

static bool lacks_disk(void) {
    return is_nearly_full("/tmp") || is_nearly_full(g_get_tmp_dir());
}

static const struct {
    const char *symptom;
    bool (*is_short)(void);
    const char *sentence;
} shortages[] = {
    {"Resource temporarily unavailable|can't start new thread|Cannot fork|EAGAIN|native thread",
     lacks_processes, "The machine allows no more processes."},
    {"MemoryError|out of memory|Cannot allocate|allocation failed|bad_alloc", lacks_memory,
     "The machine is short of memory."},
    {"No space left|ENOSPC", lacks_disk, "The disk for temporary files is full."},
};

const char *machine_find_shortage(const char *last_words) {
    for (size_t i = 0; i < G_N_ELEMENTS(shortages); i++)
        if (g_regex_match_simple(shortages[i].symptom, last_words, 0, 0) && shortages[i].is_short())
            return shortages[i].sentence;
    return NULL;
}

static int soft_limit(int resource) {
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit((unsigned)resource, &limit);
    return (int)MIN(limit.rlim_cur, G_MAXINT);
}

int machine_most_programs(void) {
    int by_descriptors = (soft_limit(RLIMIT_NOFILE) - OWN_DESCRIPTORS) / PROGRAM_DESCRIPTORS;
    int by_processes = soft_limit(RLIMIT_NPROC) / PROGRAM_TASKS;
    return MAX(MIN(by_descriptors, by_processes), 1);
}
