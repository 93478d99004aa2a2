#include "bot/sandbox/system_files.h"

#include <stdlib.h>

#include "bot/sandbox/sandbox_request.h"

// Not all of /usr: entrants and results may well lie in /usr/src or /usr/local.
static const char *const system_paths[] = {
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/lib",
    "/etc/ld.so.cache",
    "/etc/alternatives",
};

void system_files_add_arguments(GStrvBuilder *arguments) {
    for (size_t i = 0; i < G_N_ELEMENTS(system_paths); i++) {
        const char *path = system_paths[i];
        g_autofree char *target = g_file_read_link(path, NULL);
        if (target)
            g_strv_builder_add_many(arguments, "--symlink", target, path, NULL);
        else
            g_strv_builder_add_many(arguments, "--ro-bind-try", path, path, NULL);
    }
    // Debian's Java does not start without its settings.
    g_autoptr(GDir) settings = g_dir_open("/etc", 0, NULL);
    for (const char *name; settings && (name = g_dir_read_name(settings));) {
        g_autofree char *path = g_build_filename("/etc", name, NULL);
        if (g_str_has_prefix(name, "java-"))
            g_strv_builder_add_many(arguments, "--ro-bind-try", path, path, NULL);
    }
}

char *system_files_find_program(const char *name) {
    g_auto(GStrv) folders = g_strsplit(SANDBOX_PATH, ":", -1);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *path = g_build_filename(*folder, name, NULL);
        // A link to a version manager's copy would lead nowhere inside.
        g_autofree char *real = realpath(path, NULL);
        for (size_t i = 0; real && i < G_N_ELEMENTS(system_paths); i++)
            if (g_str_has_prefix(real, system_paths[i]))
                return g_steal_pointer(&path);
    }
    return NULL;
}
