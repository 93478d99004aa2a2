// What a process and all its descendants use together, read from /proc.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct {
    int tasks;             // processes and threads
    int64_t cpu_us;        // also of those that have ended and been waited for
    int64_t wait_us;       // for a processor; a wait counts once it is over, and ends with its task
    int64_t reaped_faults; // grows whenever a process has ended and been waited for
    int64_t resident_bytes; // a page that processes share counts for each of them
    bool is_runnable;       // a task has a processor or waits for one
    bool is_in_kernel_wait; // a task waits for the disk or for a lock in the kernel
} TreeUsage;

// A process that has gone uses nothing. It fails only if the machine keeps us from reading. `ids`
// may be NULL; otherwise it starts empty and gets the pid_t of each process.
bool process_tree_measure(pid_t root, TreeUsage *usage, GArray *ids, GError **error);
// Of that process alone.
int64_t process_tree_resident_bytes(pid_t process);
// False only if one process is seen to have no end of our pipe open.
bool process_tree_may_hold(pid_t process, int pipe);
