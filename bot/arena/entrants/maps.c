#include "bot/arena/entrants/maps.h"

#include <string.h>

#include "bot/arena/contest/limits.h"
#include "bot/arena/entrants/in1000.h"
#include "bot/arena/entrants/listing.h"
#include "common/base/error.h"
#include "common/cli/settings_arguments.h"

static bool add_map(Contest *contest, const Settings *base, const char *value, GError **error) {
    if (contest->maps->len == MAX_MAPS)
        return error_usage(error, "There are more than %d maps.", MAX_MAPS);
    g_autoptr(Settings) settings = settings_copy(base);
    g_autoptr(GString) notes = g_string_new("");
    if (!settings_arguments_set(settings, contest_map_setting(contest->game)->key, value, notes,
                                error) ||
        !settings_check(settings, error))
        return false;
    char *rest = NULL;
    for (char *note = strtok_r(notes->str, "\n", &rest); note; note = strtok_r(NULL, "\n", &rest))
        contest_warn(contest->warnings, "%s", note);
    contest_add_map(contest, g_steal_pointer(&settings));
    const ContestMap *added = contest->maps->pdata[contest->maps->len - 1];
    for (int index = 0; index + 1 < (int)contest->maps->len; index++) {
        if (memcmp(&contest_map(contest, index)->identity, &added->identity, sizeof(Seed)) == 0) {
            contest_skip(contest, value, "This map was given twice.");
            g_ptr_array_remove_index(contest->maps, contest->maps->len - 1);
            break;
        }
    }
    return true;
}

// A broken map must stop the run, but a folder of maps may hold notes and pictures too.
static bool is_meant_as_a_map(const Game *game, const char *path) {
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *name = g_ascii_strdown(base, -1);
    if (g_str_has_prefix(name, "readme") || g_str_has_prefix(name, "licen"))
        return false;
    if (!strchr(name, '.') || g_str_has_suffix(name, ".txt") || g_str_has_suffix(name, ".map") ||
        g_str_has_suffix(name, ".csv"))
        return true;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    return file && contest_map_setting(game)->is_resembled_by(g_mapped_file_get_contents(file),
                                                              g_mapped_file_get_length(file));
}

static bool add_folder(Contest *contest, const Settings *base, const char *folder, GError **error) {
    g_autoptr(GPtrArray) paths = listing_read(folder, error);
    if (!paths)
        return false;
    bool found = false;
    for (guint index = 0; index < paths->len; index++) {
        const char *path = paths->pdata[index];
        bool is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR) && !listing_is_clutter(path);
        if (!is_file || !is_meant_as_a_map(contest->game, path))
            contest_skip(contest, path, "It is not a map.");
        else if (add_map(contest, base, path, error))
            found = true;
        else
            return false;
    }
    return found || error_usage(error, "There is no map in the folder %s.", folder);
}

// Copies what was given in `from` and not in `to`: the map with its name, or else all the rest.
static void inherit(Settings *to, const Settings *from, bool of_map) {
    g_autoptr(Scratch) scratch = scratch_new();
    size_t count;
    Parlor__Setting **given = settings_to_wire(from, SETTINGS_GIVEN, scratch, &count);
    for (size_t index = 0; index < count; index++)
        if (contest_setting_is_of_map(settings_game(to), given[index]->key) == of_map &&
            !settings_is_given(to, given[index]->key))
            settings_put(to, given[index]->key, given[index]->value);
}

static void add_kept_maps(Contest *contest, const Settings *base, const Contest *kept) {
    for (int index = 0; index < (int)kept->maps->len; index++) {
        Settings *settings = settings_copy(base);
        inherit(settings, contest_map(kept, index)->settings, true);
        contest_add_map(contest, settings);
    }
}

bool maps_load(Contest *contest, char *const *settings, char *const *maps, GError **error) {
    return maps_load_over(contest, NULL, settings, maps, error);
}

bool maps_load_over(Contest *contest, const Contest *kept, char *const *settings, char *const *maps,
                    GError **error) {
    const Setting *setting = contest_map_setting(contest->game);
    g_autoptr(Settings) base = settings_arguments_parse(contest->game, settings, error);
    if (base && kept)
        inherit(base, contest_map(kept, 0)->settings, false);
    if (!base || !settings_check(base, error))
        return false;
    if (maps && !setting)
        return error_usage(error, "--maps does not apply: %s has no maps.", contest->game->name);
    if (maps && settings_is_given(base, setting->key))
        return error_usage(error, "Give --maps or --set %s, not both.", setting->key);
    if (!maps && kept && setting && !settings_is_given(base, setting->key))
        add_kept_maps(contest, base, kept);
    else if (!maps)
        contest_add_map(contest, settings_copy(base));
    for (char *const *map = maps; map && *map; map++) {
        bool is_folder = g_file_test(*map, G_FILE_TEST_IS_DIR);
        if (!(is_folder ? add_folder : add_map)(contest, base, *map, error))
            return false;
    }
    in1000_warn_of_maps(contest);
    return true;
}

bool maps_is_map(const Game *game, const char *path) {
    const Setting *setting = contest_map_setting(game);
    g_autoptr(Settings) trial = settings_new(game);
    return setting && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           settings_arguments_set(trial, setting->key, path, NULL, NULL);
}
