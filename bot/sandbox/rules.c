#include "bot/sandbox/rules.h"

#include "bot/sandbox/limits.h"
#include "bot/sandbox/usage.h"

Fault rules_check(int first_process, const TreeUsage *reading, int64_t granted_ms, char **why) {
    const int64_t memory_limit = (int64_t)SANDBOX_MEMORY_MIB << 20;
    Usage usage =
        reading ? usage_from_reading(first_process, reading) : usage_measure(first_process, false);
    if (usage.tasks > SANDBOX_TASKS) {
        *why = g_strdup_printf("The program was stopped for forking more than %d processes and "
                               "threads.",
                               SANDBOX_TASKS);
        return FAULT_CRASHED;
    }
    if (usage.memory_bytes > memory_limit &&
        usage_measure(first_process, true).memory_bytes > memory_limit) {
        *why = g_strdup_printf("The program was stopped for using more than %d MiB of memory.",
                               SANDBOX_MEMORY_MIB);
        return FAULT_CRASHED;
    }
    if (usage.cpu_ms > granted_ms + SANDBOX_SPARE_CPU_MS) {
        *why = g_strdup_printf("The program was stopped for using more CPU time than the "
                               "%" G_GINT64_FORMAT " ms that its clock had given it, by working "
                               "on several cores or out of turn.",
                               granted_ms);
        return FAULT_TIMEOUT;
    }
    return FAULT_NONE;
}

// What Python, Node, C and the shell say when they meet a rule.
static const struct {
    const char *pattern;
    const char *rule;
} symptoms[] = {
    {"MemoryError|out of memory|Cannot allocate|allocation failed|bad_alloc",
     "It went past the sandbox's limit on memory."},
    {"Resource temporarily unavailable|can't start new thread|Cannot fork|EAGAIN",
     "It went past the sandbox's limit on processes."},
    {"Network is unreachable|Connection refused|name resolution|ENETUNREACH|ECONNREFUSED|EAI_AGAIN",
     "The sandbox has no network."},
    {"No space left|ENOSPC|File too large", "It filled the sandbox's scratch space."},
    {"Read-only file system|EROFS", "In the sandbox it can write only in /tmp."},
    {"No such file|ENOENT|No module named|Cannot find module",
     "In the sandbox it sees only its own files and the system's."},
};

const char *rules_explain(const char *last_error) {
    for (size_t i = 0; i < G_N_ELEMENTS(symptoms); i++)
        if (g_regex_match_simple(symptoms[i].pattern, last_error, 0, 0))
            return symptoms[i].rule;
    return NULL;
}
