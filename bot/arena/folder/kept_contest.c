#include "bot/arena/folder/kept_contest.h"

#include "bot/arena/contest/formats.h"
#include "bot/arena/contest/limits.h"
#include "bot/arena/folder/out_folder.h"
#include "bot/arena/folder/recovery.h"
#include "common/base/error.h"
#include "common/rules/registry.h"

static bool read_settings(json_t *object, Settings *settings) {
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        g_autofree char *text = json_is_string(value) ? g_strdup(json_string_value(value))
                                                      : json_dumps(value, JSON_ENCODE_ANY);
        if (!settings_set(settings, key, text, NULL))
            return false;
    }
    return json_is_object(object);
}

static bool read_maps(const json_t *maps, const Settings *numbers, Contest *contest) {
    for (size_t index = 0; index < json_array_size(maps); index++) {
        g_autoptr(Settings) settings = settings_copy(numbers);
        if (!read_settings(json_array_get(maps, index), settings) ||
            !settings_check(settings, NULL))
            return false;
        contest_add_map(contest, g_steal_pointer(&settings));
    }
    return contest->maps->len > 0;
}

static bool read_entrants(const json_t *entrants, Contest *contest) {
    for (size_t index = 0; index < json_array_size(entrants); index++) {
        const char *name, *digest;
        int intake;
        if (json_unpack(json_array_get(entrants, index), "{s:s, s:s, s:i}", "name", &name, "digest",
                        &digest, "intake", &intake) != 0 ||
            intake < 0 || intake > G_MAXINT16)
            return false;
        Entrant *entrant = contest_add_entrant(contest, NULL, name);
        entrant->digest = g_strdup(digest);
        entrant->intake = intake;
    }
    return contest->entrants->len > 0 && formats_check(contest, NULL);
}

// Parlor 1.0.0 wrote no "maps", nor any of the keys that are read with it.
static bool read_terms(const char *folder, json_t *manifest, Contest *contest) {
    g_autoptr(Settings) numbers = settings_new(contest->game);
    const char *seed, *rank_by;
    int sandboxed, own_deals;
    if (json_unpack(manifest, "{s:s}", "seed", &seed) != 0 ||
        !read_settings(json_object_get(manifest, "settings"), numbers))
        return false;
    if (!json_object_get(manifest, "maps"))
        return recovery_complete(folder, contest, numbers, seed);
    if (json_unpack(manifest, "{s:i, s:s, s:b, s:b}", "games", &contest->games, "rank_by", &rank_by,
                    "sandboxed", &sandboxed, "pairings_have_own_deals", &own_deals) != 0 ||
        !read_maps(json_object_get(manifest, "maps"), numbers, contest))
        return false;
    contest->rank_by = measure_from_name(rank_by);
    contest->sandboxed = sandboxed;
    contest->admits_late = json_is_true(json_object_get(manifest, "admits_late"));
    contest->roster = g_strdup(json_string_value(json_object_get(manifest, "roster")));
    contest->pairings_have_own_deals = own_deals && contest->format == FORMAT_ROUND_ROBIN;
    contest_set_seed(contest, seed);
    return contest->games > 0 && contest->games <= MAX_GAMES &&
           contest->rank_by <= contest_default_ranking(contest);
}

static const char *text_at(const json_t *manifest, const char *key) {
    const char *text = json_string_value(json_object_get(manifest, key));
    return text ? text : "";
}

static Contest *read_contest(const char *folder, json_t *manifest, GError **error) {
    const Game *game = registry_find(text_at(manifest, "game"), NULL);
    Format format = format_from_name(text_at(manifest, "format"));
    if (format == FORMAT_MATCH) {
        error_failure(error, "%s holds a match: give the --out folder of a finished run.", folder);
        return NULL;
    }
    g_autoptr(Contest) contest = game && format < FORMAT_COUNT ? contest_new(game, format) : NULL;
    if (contest && read_entrants(json_object_get(manifest, "entrants"), contest) &&
        read_terms(folder, manifest, contest))
        return g_steal_pointer(&contest);
    error_failure(error, "%s/%s is damaged.", folder, OUT_FOLDER_MANIFEST);
    return NULL;
}

Contest *kept_contest_load(const char *folder, GError **error) {
    g_autoptr(json_t) manifest = out_folder_read(folder, OUT_FOLDER_MANIFEST, error);
    return manifest ? read_contest(folder, manifest, error) : NULL;
}

bool kept_contest_find(const char *folder, const Game *game, Contest **kept, GError **error) {
    g_autoptr(json_t) manifest = out_folder_read(folder, OUT_FOLDER_MANIFEST, NULL);
    if (!g_str_equal(text_at(manifest, "game"), game->name) ||
        format_from_name(text_at(manifest, "format")) == FORMAT_MATCH)
        return true;
    return (*kept = read_contest(folder, manifest, error)) != NULL;
}
