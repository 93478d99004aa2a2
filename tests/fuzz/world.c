#include "tests/fuzz/world.h"

#include <fcntl.h>
#include <locale.h>
#include <sanitizer/common_interface_defs.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "common/base/text.h"

enum {
    START_SECONDS = 1000
};

static struct {
    int64_t now_us;
    uint64_t draws;
    bool (*act)(void *context);
    void *context;
    int output;
} world;

void world_fail(const char *condition, const char *place) {
    g_error("%s: it is not so that %s", place, condition);
}

void world_require_harmless(const char *text) {
    g_autofree char *plain = text_plain_lines(text);
    REQUIRE(strcmp(text, plain) == 0);
}

void world_pass_time(int milliseconds) {
    world.now_us += milliseconds * (int64_t)1000;
}

void world_when_idle(bool (*act)(void *context), void *context) {
    world.act = act;
    world.context = context;
}

// These two take the place of the C library's, for GLib and libevent too.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

int clock_gettime(clockid_t clock, struct timespec *time) {
    if (clock != CLOCK_MONOTONIC && clock != CLOCK_MONOTONIC_COARSE)
        return (int)syscall(SYS_clock_gettime, clock, time);
    *time = (struct timespec){world.now_us / G_USEC_PER_SEC, world.now_us % G_USEC_PER_SEC * 1000};
    return 0;
}

int epoll_wait(int poller, struct epoll_event *events, int room, int timeout_ms) {
    int count = epoll_pwait(poller, events, room, 0, NULL);
    if (count != 0 || timeout_ms == 0 || (world.act && world.act(world.context)))
        return count;
    REQUIRE(timeout_ms > 0);
    world_pass_time(timeout_ms);
    return 0;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static void draw_bytes(void *bytes, size_t size) {
    uint64_t seed[randombytes_SEEDBYTES / sizeof(uint64_t)] = {world.draws++};
    randombytes_buf_deterministic(bytes, size, (const uint8_t *)seed);
}

static uint32_t draw_number(void) {
    uint32_t number;
    draw_bytes(&number, sizeof number);
    return number;
}

void world_check_output(void) {
    fflush(stdout);
    size_t size = (size_t)lseek(world.output, 0, SEEK_CUR);
    g_autofree char *text = g_malloc0(size + 1);
    REQUIRE(pread(world.output, text, size, 0) == (ssize_t)size);
    lseek(world.output, 0, SEEK_SET);
    REQUIRE(strlen(text) == size);
    world_require_harmless(text);
}

char *world_path(const char *name) {
    return g_build_filename(g_getenv("XDG_STATE_HOME"), name, NULL);
}

// GLib's own way to stop is a trap, on which libFuzzer would not save the input.
static void report(const char *domain G_GNUC_UNUSED, GLogLevelFlags level, const char *message,
                   void *context G_GNUC_UNUSED) {
    if (!(level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING)))
        return;
    __sanitizer_report_error_summary(message);
    abort();
}

int LLVMFuzzerInitialize(int *count G_GNUC_UNUSED, char ***arguments) {
    g_autofree char *folder = g_strconcat(**arguments, ".files", NULL);
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    REQUIRE(g_mkdir_with_parents(absolute, 0700) == 0);
    g_setenv("XDG_STATE_HOME", absolute, true);

    static randombytes_implementation dice = {.random = draw_number, .buf = draw_bytes};
    randombytes_set_implementation(&dice);
    REQUIRE(sodium_init() >= 0);
    setlocale(LC_CTYPE, "C.UTF-8");
    signal(SIGPIPE, SIG_IGN);
    g_log_set_default_handler(report, NULL);
    world.output = memfd_create("output", MFD_CLOEXEC);
    dup2(world.output, STDOUT_FILENO);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    world.now_us = START_SECONDS * (int64_t)G_USEC_PER_SEC;
    world.draws = 0;
    g_random_set_seed(0);
    fuzz(&(Choices){bytes, size});
    world_when_idle(NULL, NULL);
    world_check_output();
    return 0;
}
