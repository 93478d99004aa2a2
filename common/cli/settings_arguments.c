#include "common/cli/settings_arguments.h"

#include <stdio.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/file.h"
#include "common/base/text.h"
#include "common/rules/settings.h"

enum {
    MAX_FILE_NAME_CHARACTERS = 60,
    MAX_FILE_BYTES = 1024 * 1024
};

static const char *find_built_in(const Setting *entry, const char *value) {
    const char *name;
    for (int i = 0; (name = entry->built_in(i)); i++)
        if (g_ascii_strcasecmp(name, value) == 0)
            break;
    return name;
}

static bool refuse_missing_file(const Setting *entry, const char *value, GError **error) {
    g_autoptr(GString) names = g_string_new("");
    for (int i = 0; entry->built_in(i); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", entry->built_in(i));
    return error_usage(error, "There is no file or built-in %s called '%s'. Built in are %s.",
                       entry->key, value, names->str);
}

static bool set_from_file(Settings *settings, const Setting *entry, const char *path,
                          GString *notes, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return refuse_missing_file(entry, path, error);
    size_t size = 0;
    g_autofree char *bytes = file_read(path, MAX_FILE_BYTES, &size, error);
    g_autofree char *text = bytes ? entry->read_file(path, bytes, size, notes, error) : NULL;
    if (!text || !settings_set(settings, entry->key, text, error))
        return false;

    g_autofree char *stem = g_path_get_basename(path);
    char *extension = strrchr(stem, '.');
    if (extension && extension != stem)
        *extension = '\0';
    g_autofree char *name = text_plain(stem, MAX_FILE_NAME_CHARACTERS);
    g_autofree char *name_key = g_strconcat(entry->key, "_name", NULL);
    return settings_set(settings, name_key, name, error);
}

bool settings_arguments_set(Settings *settings, const char *key, const char *value, GString *notes,
                            GError **error) {
    const Setting *entry = settings_find(settings_game(settings), key, error);
    if (!entry)
        return false;
    if (entry->kind != SETTING_FILE)
        return settings_set(settings, key, value, error);
    const char *built_in = find_built_in(entry, value);
    return built_in ? settings_set(settings, key, built_in, error)
                    : set_from_file(settings, entry, value, notes, error);
}

static bool take_argument(Settings *settings, const char *argument, GError **error) {
    g_auto(GStrv) parts = g_strsplit(argument, "=", 2);
    if (g_strv_length(parts) != 2)
        return error_usage(error, "--set takes KEY=VALUE, not '%s'.", argument);
    g_autoptr(GString) notes = g_string_new("");
    if (!settings_arguments_set(settings, g_strstrip(parts[0]), parts[1], notes, error))
        return false;
    char *rest = NULL;
    for (char *note = strtok_r(notes->str, "\n", &rest); note; note = strtok_r(NULL, "\n", &rest))
        fprintf(stderr, "note: %s\n", note);
    return true;
}

Settings *settings_arguments_parse(const Game *game, char *const *arguments, GError **error) {
    g_autoptr(Settings) settings = settings_new(game);
    for (; arguments && *arguments; arguments++)
        if (!take_argument(settings, *arguments, error))
            return NULL;
    return settings_check(settings, error) ? g_steal_pointer(&settings) : NULL;
}
