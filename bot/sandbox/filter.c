#include "bot/sandbox/filter.h"

#include <errno.h>
#include <glib.h>
#include <linux/sched.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

// As if the kernel lacked the call, so that libraries fall back on older ones.
#define REFUSE SCMP_ACT_ERRNO(ENOSYS)
// The kernel ignores the upper half of an argument that is an int.
#define IS_INT(argument, value) SCMP_CMP(argument, SCMP_CMP_MASKED_EQ, UINT32_MAX, value)

#ifdef __s390__
#define CLONE_FLAGS_ARGUMENT 1
#else
#define CLONE_FLAGS_ARGUMENT 0
#endif

static const int refused_calls[] = {
    // Memory that would count toward no process.
    SCMP_SYS(memfd_create), SCMP_SYS(memfd_secret), SCMP_SYS(shmget), SCMP_SYS(msgget),
    SCMP_SYS(semget), SCMP_SYS(mq_open),
    // Parts of the kernel that no bot needs.
    SCMP_SYS(ptrace), SCMP_SYS(bpf), SCMP_SYS(perf_event_open), SCMP_SYS(userfaultfd),
    SCMP_SYS(io_uring_setup), SCMP_SYS(keyctl), SCMP_SYS(add_key), SCMP_SYS(request_key),
    // In a user namespace of its own it could mount scratch space without a limit.
    SCMP_SYS(unshare), SCMP_SYS(clone3)};

// Returns 0, or a negative errno.
static int add_rules(scmp_filter_ctx filter, bool makes_namespaces) {
    // Other calling conventions give the same calls other numbers.
    int status = seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, REFUSE);
    for (size_t i = 0; status == 0 && i < G_N_ELEMENTS(refused_calls); i++)
        status = seccomp_rule_add(filter, REFUSE, refused_calls[i], 0);
    if (status == 0 && !makes_namespaces)
        status = seccomp_rule_add(
            filter, REFUSE, SCMP_SYS(clone), 1,
            SCMP_CMP(CLONE_FLAGS_ARGUMENT, SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER));
    // Sockets to a virtual machine's host pass by the network namespace.
    if (status == 0)
        status = seccomp_rule_add(filter, REFUSE, SCMP_SYS(socket), 1, IS_INT(0, AF_VSOCK));
    // A limit could kill the sandbox's first process, which would pass for a failure of the
    // machine.
    if (status == 0)
        status = seccomp_rule_add(filter, REFUSE, SCMP_SYS(prlimit64), 1, IS_INT(0, 1));
    return status;
}

static int write_filter(int descriptor, bool makes_namespaces) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    if (!filter)
        return -ENOSYS;
    int status = add_rules(filter, makes_namespaces);
    if (status == 0)
        status = seccomp_export_bpf(filter, descriptor);
    seccomp_release(filter);
    return status == 0 && lseek(descriptor, 0, SEEK_SET) != 0 ? -errno : status;
}

int filter_open(bool makes_namespaces) {
    int descriptor = memfd_create("filter", MFD_CLOEXEC);
    int status = descriptor < 0 ? 0 : write_filter(descriptor, makes_namespaces);
    if (status == 0)
        return descriptor;
    close(descriptor);
    errno = -status;
    return -1;
}
