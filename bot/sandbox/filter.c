#include "bot/sandbox/filter.h"

#include <errno.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/sched.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define SKIP(test, value, if_so, if_not) BPF_JUMP(BPF_JMP | (test) | BPF_K, value, if_so, if_not)
#define ALLOW BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
// As if the kernel lacked the call, so that libraries fall back on older ones.
#define REFUSE BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS)
#define REFUSE_CALL(name) SKIP(BPF_JEQ, SYS_##name, 0, 1), REFUSE

#if defined(__x86_64__)
#define OUR_ARCHITECTURE AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define OUR_ARCHITECTURE AUDIT_ARCH_AARCH64
#endif

enum {
    FIRST_X32_CALL = 0x40000000
};

static const struct sock_filter rules[] = {
#ifdef OUR_ARCHITECTURE
    // Other calling conventions give the same calls other numbers.
    LOAD(arch), SKIP(BPF_JEQ, OUR_ARCHITECTURE, 1, 0), REFUSE, //
    LOAD(nr), SKIP(BPF_JGE, FIRST_X32_CALL, 0, 1), REFUSE,
    // Memory that would count toward no process.
    REFUSE_CALL(memfd_create), REFUSE_CALL(shmget), REFUSE_CALL(msgget), REFUSE_CALL(semget),
    REFUSE_CALL(mq_open),
    // Parts of the kernel that no bot needs.
    REFUSE_CALL(ptrace), REFUSE_CALL(bpf), REFUSE_CALL(perf_event_open), REFUSE_CALL(userfaultfd),
    REFUSE_CALL(io_uring_setup), REFUSE_CALL(keyctl), REFUSE_CALL(add_key),
    REFUSE_CALL(request_key),
    // In a user namespace of its own it could mount scratch space without a limit.
    REFUSE_CALL(unshare), REFUSE_CALL(clone3), //
    SKIP(BPF_JEQ, SYS_clone, 0, 4), LOAD(args[0]), SKIP(BPF_JSET, CLONE_NEWUSER, 0, 1), REFUSE,
    ALLOW,
    // Sockets to a virtual machine's host pass by the network namespace.
    SKIP(BPF_JEQ, SYS_socket, 0, 3), LOAD(args[0]), SKIP(BPF_JEQ, AF_VSOCK, 0, 1), REFUSE,
#endif
    ALLOW};

int filter_open(void) {
    int descriptor = memfd_create("filter", MFD_CLOEXEC);
    if (descriptor >= 0 && pwrite(descriptor, rules, sizeof rules, 0) != sizeof rules) {
        close(descriptor);
        return -1;
    }
    return descriptor;
}
