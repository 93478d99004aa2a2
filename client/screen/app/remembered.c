#include "client/screen/app/remembered.h"

#include <glib.h>

#define GROUP "menu"

static const char *const keys[] = {[REMEMBERED_NAME] = "name",
                                   [REMEMBERED_SERVER] = "server",
                                   [REMEMBERED_GIVEN_NAME] = "given_name"};

static char *file_path(void) {
    return g_build_filename(g_get_user_state_dir(), "parlor", "menu.ini", NULL);
}

static GKeyFile *load(void) {
    g_autofree char *path = file_path();
    GKeyFile *file = g_key_file_new();
    g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL);
    return file;
}

char *remembered_get(Remembered what) {
    g_autoptr(GKeyFile) file = load();
    g_autofree char *value = g_key_file_get_string(file, GROUP, keys[what], NULL);
    return value && *value ? g_steal_pointer(&value) : NULL;
}

void remembered_set(Remembered what, const char *value) {
    g_autofree char *path = file_path(), *before = remembered_get(what);
    if (g_strcmp0(before, value) == 0)
        return;
    g_autoptr(GKeyFile) file = load();
    g_key_file_set_string(file, GROUP, keys[what], value ? value : "");
    g_key_file_save_to_file(file, path, NULL);
}
