#include "bot/arena/folder/out_folder.h"

#include <string.h>

#include "bot/arena/entrants/listing.h"
#include "common/base/error.h"

static const char *const OUR_NAMES[] = {
    OUT_FOLDER_STANDINGS, "standings.csv", "report.html", "report", "entrants", "replays", "logs",
    "first-tries",        "set-aside"};

json_t *out_folder_read(const char *path, const char *file, GError **error) {
    g_autofree char *file_path = g_build_filename(path, file, NULL);
    json_error_t why;
    g_autoptr(json_t) json = json_load_file(file_path, 0, &why);
    json_int_t version = json_integer_value(json_object_get(json, "version"));
    if (!json && json_error_code(&why) == json_error_cannot_open_file)
        error_failure(error, "%s has no %s: give the --out folder of a finished run.", path, file);
    else if (!json)
        error_failure(error, "%s:%d: %s.", file_path, why.line, why.text);
    else if (version > OUT_FOLDER_VERSION)
        error_failure(error, "%s is from a newer Parlor.", file_path);
    else if (version != OUT_FOLDER_VERSION)
        error_failure(error, "%s was not written by Parlor.", file_path);
    else
        return g_steal_pointer(&json);
    return NULL;
}

static bool holds(const char *path, const char *name) {
    g_autofree char *inside = g_build_filename(path, name, NULL);
    return g_file_test(inside, G_FILE_TEST_EXISTS);
}

static bool check_unused(const char *path, GError **error) {
    for (size_t index = 0; index < G_N_ELEMENTS(OUR_NAMES); index++)
        if (holds(path, OUR_NAMES[index]))
            return error_usage(error,
                               "%s is no competition's folder, and its '%s' would be overwritten. "
                               "Give another --out.",
                               path, OUR_NAMES[index]);
    return true;
}

// An entrant sees its own folder, and is played again whenever that changes.
static bool check_outside_entrants(const char *path, const Contest *contest, GError **error) {
    for (int index = 0; index < (int)contest->entrants->len; index++) {
        const Entrant *entrant = contest_entrant(contest, index);
        if (bot_path(entrant->bot) && listing_encloses(bot_path(entrant->bot), path))
            return error_usage(error, "%s is inside the folder of %s. Give another --out.", path,
                               entrant->name);
    }
    return true;
}

// Those who were not in the last run form a new intake, so that the others' groups stay as they
// are.
static void take_intakes(Contest *contest, const json_t *kept_entrants) {
    g_autoptr(GHashTable) kept = g_hash_table_new(g_str_hash, g_str_equal);
    int next = 1, founders = 0;
    for (size_t index = 0; index < json_array_size(kept_entrants); index++) {
        const char *name;
        int intake;
        if (json_unpack(json_array_get(kept_entrants, index), "{s:s, s:i}", "name", &name, "intake",
                        &intake) != 0 ||
            intake < 0 || intake > G_MAXINT16)
            continue;
        g_hash_table_insert(kept, (char *)name, GINT_TO_POINTER(intake));
        next = MAX(next, intake + 1);
    }
    for (int index = 0; index < (int)contest->entrants->len; index++) {
        Entrant *entrant = contest_entrant(contest, index);
        void *intake;
        bool is_known = g_hash_table_lookup_extended(kept, entrant->name, NULL, &intake);
        entrant->intake = is_known ? GPOINTER_TO_INT(intake) : next;
        founders += entrant->intake == 0;
    }
    for (int index = 0; founders < 2 && index < (int)contest->entrants->len; index++)
        contest_entrant(contest, index)->intake = 0;
}

// A match always starts afresh, so all that it must not do is overwrite a competition.
static bool take_up(const char *path, Contest *contest, const char *seed, GError **error) {
    g_autoptr(json_t) manifest = out_folder_read(path, OUT_FOLDER_MANIFEST, error);
    const char *game, *format, *kept_seed;
    if (!manifest)
        return false;
    if (json_unpack(manifest, "{s:s, s:s, s:s}", "game", &game, "format", &format, "seed",
                    &kept_seed) != 0)
        return error_failure(error, "%s/%s is damaged.", path, OUT_FOLDER_MANIFEST);
    bool was_match = g_str_equal(format, format_name(FORMAT_MATCH));
    bool is_match = contest->is_match;
    if (was_match != is_match || (!is_match && !g_str_equal(game, contest->game->name)))
        return error_usage(error, "%s holds a %s of %s. Give another --out.", path,
                           was_match ? "match" : "competition", game);
    if (!is_match && seed && !g_str_equal(seed, kept_seed))
        return error_usage(error,
                           "%s holds a competition with another seed. Leave out --seed to go on "
                           "with it, or give another --out.",
                           path);
    contest_set_seed(contest, is_match ? seed : kept_seed);
    if (contest->format == FORMAT_SHARED && g_str_equal(format, format_name(FORMAT_SHARED)))
        take_intakes(contest, json_object_get(manifest, "entrants"));
    return true;
}

static bool take_digests(Contest *contest, GError **error) {
    for (int index = 0; index < (int)contest->entrants->len; index++) {
        Entrant *entrant = contest_entrant(contest, index);
        if (!entrant->digest && !(entrant->digest = bot_digest(entrant->bot, error)))
            return false;
    }
    return true;
}

OwnFiles *out_folder_claim(const char *path, Contest *contest, const char *seed, GError **error) {
    g_autoptr(OwnFiles) folder = own_files_open(path, error);
    if (!folder || !check_outside_entrants(path, contest, error) || !take_digests(contest, error))
        return NULL;
    if (holds(path, OUT_FOLDER_MANIFEST))
        return take_up(path, contest, seed, error) ? g_steal_pointer(&folder) : NULL;
    contest_set_seed(contest, seed);
    return check_unused(path, error) ? g_steal_pointer(&folder) : NULL;
}

// Both are absolute, and `folder` has no links in it.
static char *path_from(const char *folder, const char *target) {
    g_auto(GStrv) from = g_strsplit(folder, "/", -1);
    g_auto(GStrv) to = g_strsplit(target, "/", -1);
    size_t shared = 0;
    while (from[shared] && to[shared] && g_str_equal(from[shared], to[shared]))
        shared++;
    GString *path = g_string_new(from[shared] ? "" : "./");
    for (char **part = from + shared; *part; part++)
        g_string_append(path, **part ? "../" : "./");
    g_autofree char *rest = g_strjoinv("/", to + shared);
    return g_string_free(g_string_append(path, rest), false);
}

// A path that was typed as relative is kept as seen from the output folder, so that the two can be
// moved or copied together.
static char *kept_path(const char *folder, const Bot *bot) {
    g_autofree char *parent = g_path_get_dirname(bot_path(bot));
    g_autofree char *real_parent = realpath(parent, NULL);
    g_autofree char *real_folder = realpath(folder, NULL);
    bool is_inside = listing_encloses(folder, bot_path(bot));
    if ((g_path_is_absolute(bot_argument(bot)) && !is_inside) || !real_parent || !real_folder)
        return g_strdup(bot_path(bot));
    g_autofree char *name = g_path_get_basename(bot_path(bot));
    g_autofree char *target = g_build_filename(real_parent, name, NULL);
    return path_from(real_folder, target);
}

// A file's name may be any bytes, hence the escapes.
static char *kept_argument(const char *folder, const Bot *bot) {
    g_autofree char *path = bot_path(bot) ? kept_path(folder, bot) : g_strdup(bot_argument(bot));
    g_autofree char *argument = g_strjoin(":", path, bot_class(bot), NULL);
    return g_uri_escape_string(argument, " /:", true);
}

Bot *out_folder_open_bot(const char *path, const char *kept, const Game *game, GError **error) {
    g_autofree char *argument = g_uri_unescape_string(kept, NULL);
    g_autofree char *real = realpath(path, NULL);
    if (!argument || !real) {
        error_failure(error, "%s/%s is damaged.", path, OUT_FOLDER_MANIFEST);
        return NULL;
    }
    g_autofree char *found =
        *argument == '.' ? g_canonicalize_filename(argument, real) : g_strdup(argument);
    return bot_open(found, game, error);
}

static json_t *describe_entrants(const char *folder, const Contest *contest) {
    json_t *entrants = json_array();
    for (int index = 0; index < (int)contest->entrants->len; index++) {
        const Entrant *entrant = contest_entrant(contest, index);
        g_autofree char *argument = kept_argument(folder, entrant->bot);
        json_array_append_new(entrants, json_pack("{s:s, s:s, s:s, s:i}", "name", entrant->name,
                                                  "bot", argument, "digest", entrant->digest,
                                                  "intake", entrant->intake));
    }
    return entrants;
}

// The numbers that were given, which are the same on every map.
static json_t *describe_settings(const Contest *contest) {
    json_t *settings = json_object();
    const Settings *first = contest_map(contest, 0)->settings;
    const Setting *entry;
    for (int index = 0; (entry = settings_entry(contest->game, index)); index++)
        if (entry->kind == SETTING_NUMBER && settings_is_given(first, entry->key))
            json_object_set_new(settings, entry->key,
                                json_integer(settings_number(first, entry->key)));
    return settings;
}

// For each map, the other settings that were given.
static json_t *describe_maps(const Contest *contest) {
    json_t *maps = json_array();
    for (int map = 0; map < (int)contest->maps->len; map++) {
        const Settings *settings = contest_map(contest, map)->settings;
        json_t *texts = json_object();
        const Setting *entry;
        for (int index = 0; (entry = settings_entry(contest->game, index)); index++)
            if (entry->kind != SETTING_NUMBER && settings_is_given(settings, entry->key))
                json_object_set_new(texts, entry->key,
                                    json_string(settings_text(settings, entry->key)));
        json_array_append_new(maps, texts);
    }
    return maps;
}

bool out_folder_save(OwnFiles *folder, const Contest *contest, GError **error) {
    g_autoptr(json_t) manifest =
        json_pack("{s:i, s:s, s:s, s:s, s:o, s:o}", "version", OUT_FOLDER_VERSION, "game",
                  contest->game->name, "format",
                  format_name(contest->is_match ? FORMAT_MATCH : contest->format), "seed",
                  contest->seed, "settings", describe_settings(contest), "entrants",
                  describe_entrants(own_files_folder(folder), contest));
    json_object_update_new(
        manifest, json_pack("{s:i, s:s, s:b, s:b, s:o}", "games", contest->games, "rank_by",
                            measure_name(contest->rank_by), "sandboxed", contest->sandboxed,
                            "pairings_have_own_deals", contest->pairings_have_own_deals, "maps",
                            describe_maps(contest)));
    json_object_update_new(manifest, json_pack("{s:b, s:s*}", "admits_late", contest->admits_late,
                                               "roster", contest->roster));
    g_autofree char *text = json_dumps(manifest, JSON_INDENT(1));
    // Only its owner may read the seed.
    return own_files_write_private(folder, OUT_FOLDER_MANIFEST, text, strlen(text), error);
}
