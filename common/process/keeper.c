#include "common/process/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/error.h"

enum {
    STOP_MS = 5000
};

static int failure_pipe[2]; // while one starts: for the errno of a fork that failed

// The keeper is a fork with no exec, so it makes only calls that a signal handler may make.

static bool kill_children(void) {
    char list[4096];
    int file = open("/proc/thread-self/children", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    ssize_t size = read(file, list, sizeof list);
    close(file);
    pid_t child = 0;
    for (ssize_t at = 0; at < size; at++) {
        if (list[at] == ' ' && child > 0)
            kill(child, SIGKILL);
        child = list[at] == ' ' ? 0 : 10 * child + (list[at] - '0');
    }
    return true;
}

static int wait_for_end(pid_t program) {
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGCHLD);
    sigaddset(&wanted, SIGTERM);
    while (sigwaitinfo(&wanted, NULL) != SIGTERM) {
        int status;
        for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;)
            if (ended == program)
                return status;
    }
    return W_EXITCODE(0, SIGTERM);
}

G_GNUC_NORETURN static void keep(pid_t program) {
    closefrom(0);
    prctl(PR_SET_NAME, "parlor-keeper");
    int status = wait_for_end(program);
    // The children of each that dies become ours.
    while (kill_children() && wait(NULL) > 0)
        continue;
    if (WIFSIGNALED(status)) {
        sigset_t fatal;
        sigemptyset(&fatal);
        sigaddset(&fatal, WTERMSIG(status));
        prctl(PR_SET_DUMPABLE, 0);
        signal(WTERMSIG(status), SIG_DFL);
        sigprocmask(SIG_UNBLOCK, &fatal, NULL);
        raise(WTERMSIG(status));
    }
    _exit(WEXITSTATUS(status));
}

// Returns only in the process that is to become the program.
static void fork_under_keeper(void) {
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    pid_t program = _Fork();
    if (program > 0)
        keep(program);
    if (program < 0)
        _exit(write(failure_pipe[1], &errno, sizeof errno) > 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, &before, NULL);
}

Child *keeper_start(struct event_base *loop, const ChildOptions *options, GError **error) {
    if (pipe2(failure_pipe, O_CLOEXEC | O_NONBLOCK) != 0) {
        error_failure(error, "%s", g_strerror(errno));
        return NULL;
    }
    ChildOptions kept = *options;
    kept.before_exec = fork_under_keeper;
    Child *keeper = child_start(loop, &kept, error);
    int failure;
    if (keeper && read(failure_pipe[0], &failure, sizeof failure) > 0) {
        error_failure(error, "Cannot fork: %s", g_strerror(failure));
        g_clear_pointer(&keeper, child_free);
    }
    close(failure_pipe[0]);
    close(failure_pipe[1]);
    return keeper;
}

void keeper_stop(Child *keeper) {
    child_ask_to_stop(keeper, STOP_MS);
}
