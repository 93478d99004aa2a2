#include "bot/arena/folder/finalists.h"

#include <math.h>

#include "bot/arena/contest/contest_standings.h"
#include "bot/arena/contest/formats.h"
#include "bot/arena/folder/game_files.h"
#include "bot/arena/folder/kept_contest.h"
#include "bot/arena/folder/out_folder.h"
#include "common/base/error.h"

static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static const json_t *find_entrant(const json_t *manifest, const char *name) {
    const json_t *entrants = json_object_get(manifest, "entrants");
    for (size_t index = 0; index < json_array_size(entrants); index++)
        if (g_str_equal(text_at(json_array_get(entrants, index), "name"), name))
            return json_array_get(entrants, index);
    return NULL;
}

// The program that plays in the final must be the one that earned the place.
static bool add_finalist(Contest *contest, const char *folder, const json_t *manifest,
                         const char *name, GError **error) {
    const json_t *kept = find_entrant(manifest, name);
    g_autoptr(GError) why = NULL;
    Bot *bot = out_folder_open_bot(folder, text_at(kept, "bot"), contest->game, &why);
    if (!bot)
        return error_failure(error,
                             "The finalist %s is no longer where it was. %s If the entrants have "
                             "moved, repeat the run command with their new place: it plays no game "
                             "again.",
                             name, why->message);
    Entrant *entrant = contest_add_entrant(contest, bot, name);
    if (!(entrant->digest = bot_digest(bot, error)))
        return false;
    return g_str_equal(entrant->digest, text_at(kept, "digest")) ||
           error_failure(error,
                         "%s has changed since the competition. Repeat the run command, which "
                         "plays only its games again.",
                         name);
}

// What the competition left to the default is as long as for people, since people watch.
static GStrv list_settings(const Game *game, const json_t *kept) {
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    const Setting *entry;
    for (int index = 0; (entry = settings_entry(game, index)); index++) {
        const json_t *value = json_object_get(kept, entry->key);
        bool is_clock = g_str_has_suffix(entry->key, "_ms");
        g_autofree char *setting = g_strdup_printf(
            "%s=%d", entry->key, value ? (int)json_integer_value(value) : entry->for_people);
        if (value || (!is_clock && entry->for_people != entry->for_bots))
            g_strv_builder_add(list, setting);
    }
    return g_strv_builder_end(list);
}

static json_int_t rank_at(const json_t *rows, size_t place) {
    return json_integer_value(json_object_get(json_array_get(rows, place), "rank"));
}

static bool restore_all_games(const char *folder, Contest *kept) {
    if (!formats_lay_out(kept, kept->games, NULL))
        return false;
    for (size_t index = 0; index < kept->matchups->len; index++) {
        g_autoptr(Record) record = game_files_load(folder, kept, index);
        if (!record)
            return false;
        matchup_set_result(contest_matchup(kept, index), record->outcomes);
    }
    return true;
}

// A run writes competition.json before its first game, and the standings after its last.
static bool are_standings_of(const char *folder, Contest *kept, const json_t *rows) {
    if (json_array_size(rows) != kept->entrants->len || !restore_all_games(folder, kept))
        return false;
    g_autofree Placing *placings = contest_standings(kept);
    for (size_t place = 0; place < kept->entrants->len; place++) {
        const json_t *row = json_array_get(rows, place);
        const Placing *placing = &placings[place];
        if (!g_str_equal(text_at(row, "name"), contest_entrant(kept, placing->entrant)->name) ||
            rank_at(rows, place) != placing->rank ||
            json_integer_value(json_object_get(row, "games")) != placing->games ||
            fabs(json_number_value(json_object_get(row, "score")) - placing->score) > 1e-6)
            return false;
    }
    return true;
}

Contest *finalists_load(const char *folder, int top, GStrv *settings, GError **error) {
    g_autoptr(json_t) manifest = out_folder_read(folder, OUT_FOLDER_MANIFEST, error);
    g_autoptr(json_t) standings =
        manifest ? out_folder_read(folder, OUT_FOLDER_STANDINGS, error) : NULL;
    g_autoptr(Contest) kept = standings ? kept_contest_load(folder, error) : NULL;
    if (!kept)
        return NULL;
    const json_t *rows = json_object_get(standings, "standings");
    if (!are_standings_of(folder, kept, rows)) {
        error_failure(error,
                      "The standings in %s are out of date: its last run did not finish, or its "
                      "replays have changed. Repeat the run command first.",
                      folder);
        return NULL;
    }
    const Game *game = kept->game;
    g_autoptr(Contest) contest =
        contest_new(game, game->max_seats == 2 ? FORMAT_ROUND_ROBIN : FORMAT_SHARED);
    contest->rank_by = kept->rank_by;
    size_t count = MIN(json_array_size(rows), (size_t)top);
    for (size_t place = 0; place < count; place++)
        if (!add_finalist(contest, folder, manifest, text_at(json_array_get(rows, place), "name"),
                          error))
            return NULL;
    if (count < 2) {
        error_failure(error, "A final needs at least two entrants, and %s has %zu.", folder, count);
        return NULL;
    }
    size_t level = count;
    while (rank_at(rows, level) == rank_at(rows, count - 1) && level < json_array_size(rows))
        level++;
    if (level > count)
        contest_warn(contest->warnings,
                     "%zu more have the last finalist's score. --top %zu takes them too.",
                     level - count, level);
    *settings = list_settings(game, json_object_get(manifest, "settings"));
    return g_steal_pointer(&contest);
}
