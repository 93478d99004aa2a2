#include "common/process/process_tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "common/base/error.h"

// Fields of /proc/PID/stat, counted from the state.
enum {
    STAT_REAPED_FAULTS = 8,
    STAT_REAPED_USER_TICKS = 13,
    STAT_REAPED_SYSTEM_TICKS = 14,
    STAT_THREADS = 17,
    STAT_RESIDENT_PAGES = 21,
    STAT_FIELDS,
};

enum {
    MAX_MEASURED_PROCESSES = 4096,
    TEXT_BYTES = 4096,
};

typedef struct {
    TreeUsage *usage;
    GArray *ids;
    int failure; // an errno
    char text[TEXT_BYTES];
} Walk;

static void note_failure(Walk *walk) {
    if (errno != ENOENT && errno != ESRCH)
        walk->failure = errno;
}

static bool read_task_file(Walk *walk, pid_t process, pid_t task, const char *name) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task/%d/%s", process, task, name);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = file < 0 ? -1 : read(file, walk->text, sizeof walk->text - 1);
    if (size < 0)
        note_failure(walk);
    if (file >= 0)
        close(file);
    walk->text[MAX(size, 0)] = '\0';
    return size > 0;
}

// Returns the task's state, or 0 if it has gone.
static char read_stat(Walk *walk, pid_t process, pid_t task, int64_t fields[STAT_FIELDS]) {
    char *at = read_task_file(walk, process, task, "stat") ? strrchr(walk->text, ')') : NULL;
    if (!at || strlen(at) < strlen(") S"))
        return 0;
    char state = at[2];
    at += strlen(") S");
    for (int field = 1; field < STAT_FIELDS; field++)
        fields[field] = g_ascii_strtoll(at, &at, 10);
    return state;
}

static void add_id(GArray *ids, pid_t id) {
    for (guint index = 0; index < ids->len; index++)
        if (g_array_index(ids, pid_t, index) == id)
            return; // it has moved to another parent while we read
    if (ids->len < MAX_MEASURED_PROCESSES)
        g_array_append_val(ids, id);
}

static void add_task(Walk *walk, pid_t process, pid_t task, char state) {
    TreeUsage *usage = walk->usage;
    usage->tasks++;
    usage->is_runnable |= state == 'R';
    usage->is_in_kernel_wait |= state == 'D';
    const char *wait_ns =
        read_task_file(walk, process, task, "schedstat") ? strchr(walk->text, ' ') : NULL;
    usage->wait_us += wait_ns ? g_ascii_strtoll(wait_ns, NULL, 10) / 1000 : 0;
    read_task_file(walk, process, task, "children");
    char *at = walk->text;
    for (pid_t child; (child = (pid_t)g_ascii_strtoll(at, &at, 10)) > 0;)
        add_id(walk->ids, child);
}

// Returns the process's resident pages, which a first thread that has ended does not show.
static int64_t add_other_threads(Walk *walk, pid_t process) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", process);
    DIR *threads = opendir(path);
    if (!threads) {
        note_failure(walk);
        return 0;
    }
    int64_t pages = 0, fields[STAT_FIELDS];
    for (const struct dirent *entry; (entry = readdir(threads));) {
        pid_t task = (pid_t)g_ascii_strtoll(entry->d_name, NULL, 10);
        if (task <= 0 || task == process)
            continue;
        char state = read_stat(walk, process, task, fields);
        if (state) {
            add_task(walk, process, task, state);
            pages = MAX(pages, fields[STAT_RESIDENT_PAGES]);
        }
    }
    closedir(threads);
    return pages;
}

static void add_process(Walk *walk, pid_t process) {
    TreeUsage *usage = walk->usage;
    int64_t fields[STAT_FIELDS];
    char state = read_stat(walk, process, process, fields);
    if (!state)
        return;
    clockid_t clock;
    struct timespec own;
    if (clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &own) == 0)
        usage->cpu_us += own.tv_sec * (int64_t)G_USEC_PER_SEC + own.tv_nsec / 1000;
    usage->cpu_us += (fields[STAT_REAPED_USER_TICKS] + fields[STAT_REAPED_SYSTEM_TICKS]) *
                     G_USEC_PER_SEC / sysconf(_SC_CLK_TCK);
    usage->reaped_faults += fields[STAT_REAPED_FAULTS];
    add_task(walk, process, process, state);
    int64_t pages = fields[STAT_THREADS] > 1 ? add_other_threads(walk, process) : 0;
    usage->resident_bytes += MAX(pages, fields[STAT_RESIDENT_PAGES]) * sysconf(_SC_PAGESIZE);
}

bool process_tree_measure(pid_t root, TreeUsage *usage, GArray *ids, GError **error) {
    g_autoptr(GArray) found = ids ? g_array_ref(ids) : g_array_new(FALSE, FALSE, sizeof(pid_t));
    *usage = (TreeUsage){0};
    Walk walk = {.usage = usage, .ids = found};
    add_id(found, root);
    // Parents come first, so a child that is reaped meanwhile is never counted twice.
    for (guint index = 0; index < found->len; index++)
        add_process(&walk, g_array_index(found, pid_t, index));
    return !walk.failure ||
           error_failure(error, "Cannot measure a program in /proc: %s.", g_strerror(walk.failure));
}

int64_t process_tree_resident_bytes(pid_t process) {
    g_autoptr(GArray) children = g_array_new(FALSE, FALSE, sizeof(pid_t));
    TreeUsage usage = {0};
    add_process(&(Walk){.usage = &usage, .ids = children}, process);
    return usage.resident_bytes;
}

bool process_tree_may_hold(pid_t process, int pipe) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd", process);
    struct stat ours, theirs;
    DIR *descriptors = fstat(pipe, &ours) == 0 ? opendir(path) : NULL;
    if (!descriptors)
        return true;
    bool may_hold = false;
    for (const struct dirent *entry; !may_hold && (entry = readdir(descriptors));)
        may_hold = fstatat(dirfd(descriptors), entry->d_name, &theirs, 0) != 0 ||
                   (theirs.st_dev == ours.st_dev && theirs.st_ino == ours.st_ino);
    closedir(descriptors);
    return may_hold;
}
