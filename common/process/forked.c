#include "common/process/forked.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/base/error.h"

// What the server is sent for each program. The first three are its standard streams.
enum {
    CONTROL = 3, // carries the request there and the reports back; closing it kills the program
    CHANNEL_COUNT,
};

// The first byte of a report.
enum {
    REPORT_STARTED = '+',
    REPORT_EXITED = '=', // and the wait status
    REPORT_FAILED = '!', // and the cause
    MAX_REPORT_BYTES = 512,
};

struct Forked {
    int channels[CHANNEL_COUNT];
    pid_t root;
    struct event *has_report;
    void (*exited)(void *context, int wait_status, const char *failure);
    void *context;
};

static void close_all(int descriptors[CHANNEL_COUNT]) {
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        if (descriptors[channel] >= 0)
            close(descriptors[channel]);
}

static void on_report(int control, short what G_GNUC_UNUSED, void *context) {
    Forked *forked = context;
    char report[MAX_REPORT_BYTES + 1] = {0};
    _Alignas(struct cmsghdr) char extra[CMSG_SPACE(sizeof(struct ucred))];
    struct msghdr message = {.msg_iov = &(struct iovec){report, MAX_REPORT_BYTES},
                             .msg_iovlen = 1,
                             .msg_control = extra,
                             .msg_controllen = sizeof extra};
    if (recvmsg(control, &message, MSG_DONTWAIT) < 0 && errno == EAGAIN)
        return;
    // The kernel adds the sender's id as we know it, which the sender itself cannot see.
    const struct cmsghdr *sender = CMSG_FIRSTHDR(&message);
    if (*report == REPORT_STARTED && sender) {
        struct ucred credentials;
        memcpy(&credentials, CMSG_DATA(sender), sizeof credentials);
        forked->root = credentials.pid;
        return;
    }
    forked->root = 0;
    event_del(forked->has_report);
    if (*report == REPORT_EXITED)
        forked->exited(forked->context, (int)g_ascii_strtoll(report + 1, NULL, 10), NULL);
    else
        forked->exited(forked->context, 0,
                       *report == REPORT_FAILED ? report + 1 : "it was killed from outside");
}

static bool open_channels(int ours[CHANNEL_COUNT], int theirs[CHANNEL_COUNT], uid_t user) {
    int ends[2];
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (pipe2(ends, O_CLOEXEC) != 0)
            return false;
        ours[stream] = ends[stream == STDIN_FILENO];
        theirs[stream] = ends[stream != STDIN_FILENO];
        if (fcntl(ours[stream], F_SETFL, O_NONBLOCK) != 0)
            return false;
        if (fchown(theirs[stream], user, (gid_t)-1) != 0 && errno != EPERM)
            return false;
    }
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    ours[CONTROL] = ends[0];
    theirs[CONTROL] = ends[1];
    return setsockopt(ours[CONTROL], SOL_SOCKET, SO_PASSCRED, &(int){1}, sizeof(int)) == 0;
}

// The words go past the server, to its fork, so that no later program finds them in its memory.
static bool send_request(int control, const char *const *words) {
    g_autoptr(GString) request = g_string_new("");
    for (const char *const *word = words; *word; word++)
        g_string_append_len(request, *word, (gssize)strlen(*word) + 1);
    return send(control, request->str, request->len, MSG_NOSIGNAL) >= 0;
}

static bool send_channels(int server, const int channels[CHANNEL_COUNT]) {
    _Alignas(struct cmsghdr) char extra[CMSG_SPACE(CHANNEL_COUNT * sizeof(int))] = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){"", 1},
                             .msg_iovlen = 1,
                             .msg_control = extra,
                             .msg_controllen = sizeof extra};
    struct cmsghdr *rights = CMSG_FIRSTHDR(&message);
    *rights = (struct cmsghdr){.cmsg_len = CMSG_LEN(CHANNEL_COUNT * sizeof(int)),
                               .cmsg_level = SOL_SOCKET,
                               .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(rights), channels, CHANNEL_COUNT * sizeof(int));
    return TEMP_FAILURE_RETRY(sendmsg(server, &message, MSG_NOSIGNAL)) >= 0;
}

Forked *forked_start(struct event_base *loop, const ForkedOptions *options, GError **error) {
    Forked *forked = g_new(Forked, 1);
    *forked = (Forked){
        .channels = {-1, -1, -1, -1}, .exited = options->exited, .context = options->context};
    int theirs[CHANNEL_COUNT] = {-1, -1, -1, -1};
    if (open_channels(forked->channels, theirs, options->user) &&
        send_request(forked->channels[CONTROL], options->request) &&
        send_channels(options->server, theirs)) {
        forked->has_report =
            event_new(loop, forked->channels[CONTROL], EV_READ | EV_PERSIST, on_report, forked);
        event_add(forked->has_report, NULL);
    } else {
        error_failure(error, "%s", g_strerror(errno));
        g_clear_pointer(&forked, forked_free);
    }
    close_all(theirs);
    return forked;
}

void forked_free(Forked *forked) {
    g_clear_pointer(&forked->has_report, event_free);
    close_all(forked->channels);
    g_free(forked);
}

int forked_stream(const Forked *forked, int stream) {
    return forked->channels[stream];
}

void forked_close_input(Forked *forked) {
    close(forked->channels[STDIN_FILENO]);
    forked->channels[STDIN_FILENO] = -1;
}

pid_t forked_root(const Forked *forked) {
    return forked->root;
}
