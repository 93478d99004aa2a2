#include "bot/sandbox/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/error.h"

enum {
    MAX_OPEN_FOLDERS = 32 // while one is removed
};

// There is one for the whole process, so that 200 entrants share one janitor.
static struct {
    char *path;
    int claims, folders_made;
    GPid janitor;
    int janitor_input;
} workspace;

static void leave_our_session(void *context G_GNUC_UNUSED) {
    setsid();
}

// The janitor waits for the end of its input, which comes even if we get SIGKILL.
static bool start_janitor(const char *path, GError **error) {
    const char *arguments[] = {"/bin/sh", "-c", "read _; exec rm -rf \"$0\"", path, NULL};
    const char *environment[] = {"PATH=/usr/bin:/bin", NULL};
    GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES |
                        G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    return g_spawn_async_with_pipes("/", (char **)arguments, (char **)environment, flags,
                                    leave_our_session, NULL, &workspace.janitor,
                                    &workspace.janitor_input, NULL, NULL, error);
}

static bool open_workspace(GError **error) {
    // Root's own TMPDIR may be closed to the sandbox's user.
    bool is_root = geteuid() == 0;
    const char *parent = is_root ? "/tmp" : g_get_tmp_dir();
    g_autofree char *path = g_canonicalize_filename("parlor-XXXXXX", parent);
    if (!g_mkdtemp(path))
        return error_failure(error, "Cannot make a temporary folder in %s: %s.", parent,
                             g_strerror(errno));
    if (is_root && chown(path, 0, NOBODY) == 0)
        chmod(path, 0710);
    if (!start_janitor(path, error)) {
        rmdir(path);
        return false;
    }
    workspace.path = g_steal_pointer(&path);
    return true;
}

static bool make_folders(const char *path, GError **error) {
    mode_t mask = umask(022);
    int status = g_mkdir_with_parents(path, 0755);
    umask(mask);
    return status == 0 || error_failure(error, "Cannot make %s: %s.", path, g_strerror(errno));
}

char *workspace_claim(GError **error) {
    if (!workspace.path && !open_workspace(error))
        return NULL;
    workspace.claims++;
    char *folder = g_strdup_printf("%s/%d", workspace.path, ++workspace.folders_made);
    if (!make_folders(folder, error))
        g_clear_pointer(&folder, workspace_release);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED) {
    remove(path); // the janitor gets what stays
    return 0;
}

void workspace_release(char *folder) {
    if (folder)
        nftw(folder, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    if (folder && --workspace.claims == 0) {
        close(workspace.janitor_input);
        waitpid(workspace.janitor, NULL, 0);
        g_clear_pointer(&workspace.path, g_free);
    }
    g_free(folder);
}

bool workspace_write(const char *folder, const char *name, const char *bytes, size_t size,
                     bool executable, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    if (!make_folders(parent, error) ||
        !g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, error))
        return false;
    chmod(path, executable ? 0755 : 0644);
    return true;
}

void workspace_keep_across_exec(void) {
    if (workspace.path)
        fcntl(workspace.janitor_input, F_SETFD, 0);
}
