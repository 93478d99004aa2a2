#include "bot/arena/hand_ins/file_name.h"

#include <glib.h>
#include <string.h>

#include "bot/runtime/source/language.h"

static const char *const ARCHIVE_ENDINGS[] = {".zip",    ".7z",  ".rar",     ".tar",
                                              ".tar.gz", ".tgz", ".tar.bz2", ".tbz2",
                                              ".tar.xz", ".txz", ".tar.zst"};

char *file_name_clean(const char *name) {
    // Windows writes a zip's names in its old code page. 850 has all the letters of 437, and ø.
    g_autofree char *text = g_utf8_validate(name, -1, NULL)
                                ? g_strdup(name)
                                : g_convert(name, -1, "UTF-8", "CP850", NULL, NULL, NULL);
    return text ? g_utf8_normalize(text, -1, G_NORMALIZE_NFC) : g_utf8_make_valid(name, -1);
}

static size_t archive_ending_length(const char *path) {
    size_t length = strlen(path);
    for (size_t index = 0; index < G_N_ELEMENTS(ARCHIVE_ENDINGS); index++) {
        size_t ending = strlen(ARCHIVE_ENDINGS[index]);
        if (length > ending &&
            g_ascii_strcasecmp(path + length - ending, ARCHIVE_ENDINGS[index]) == 0)
            return ending;
    }
    return 0;
}

bool file_name_is_archive(const char *path) {
    return archive_ending_length(path) > 0;
}

bool file_name_is_code(const char *path) {
    return language_of(path) || file_name_is_archive(path) || g_str_equal(path, "run") ||
           g_str_has_suffix(path, "/run");
}

bool file_name_is_clutter(const char *path) {
    static const char *const names[] = {"__MACOSX",    "__pycache__",   "Thumbs.db",
                                        "desktop.ini", "site-packages", NULL};
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (char **part = parts; *part; part++)
        if (**part == '.' || g_str_has_suffix(*part, "~") || g_strv_contains(names, *part))
            return true;
    return false;
}

char *file_name_stem(const char *path) {
    char *name = g_path_get_basename(path);
    size_t ending = archive_ending_length(name);
    char *dot = ending ? strchr(name, '\0') - ending : strrchr(name, '.');
    if (dot && dot > name)
        *dot = '\0';
    return name;
}
