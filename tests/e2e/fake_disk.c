// Preloaded into a server, it plays a disk that keeps only what was synced. FAKE_DISK names its
// folder: a sync puts the file, as it was when the sync began, into kept/ there. While the file
// "slow" is there a sync hangs, and while "broken" is there it fails.
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

static int has(int disk, const char *name) {
    return faccessat(disk, name, F_OK, 0) == 0;
}

// Closing a second descriptor of the store would drop SQLite's locks, so it reads by the first.
static void copy(int file, off_t size, int disk, const char *name) {
    int out = openat(disk, name, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    for (off_t at = 0; at < size && sendfile(out, file, &at, (size_t)(size - at)) > 0;)
        continue;
    close(out);
}

static int keep(int file, int disk) {
    struct stat status;
    char link[PATH_MAX], path[PATH_MAX] = "", draft[PATH_MAX], kept[PATH_MAX];
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) ||
        readlink(link, path, sizeof path - 1) < 0)
        return 0;
    snprintf(draft, sizeof draft, "draft-%d", gettid());
    snprintf(kept, sizeof kept, "kept%s", strrchr(path, '/'));
    copy(file, status.st_size, disk, draft);
    while (has(disk, "slow"))
        usleep(2000);
    return has(disk, "broken") ? -1 : renameat(disk, draft, disk, kept);
}

// The parameters are named as in unistd.h.
int fsync(int fd) {
    const char *folder = getenv("FAKE_DISK");
    int disk = folder ? open(folder, O_RDONLY) : -1;
    int result = keep(fd, disk);
    close(disk);
    errno = EIO;
    return result;
}

int fdatasync(int fildes) {
    return fsync(fildes);
}
