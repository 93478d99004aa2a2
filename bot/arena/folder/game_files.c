#include "bot/arena/folder/game_files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "common/base/error.h"

#define FIRST_TRY_PATH "first-tries/%s.replay"

enum {
    NAME_PART_BYTES = 24,
    NAMED_SEATS = 2,
    HASH_DIGITS = 16,
};

static const char *const SHELVES[] = {"replays", "logs", "first-tries"};
static const char SET_ASIDE[] = "set-aside";

struct GameFiles {
    char *folder;
    Contest *contest;
};

// Only what is safe in any file system, shell and URL.
static void append_name_part(GString *name, const char *text) {
    g_autofree char *ascii = g_str_to_ascii(text, "C");
    size_t start = name->len;
    for (const char *at = ascii; *at && name->len - start < NAME_PART_BYTES; at++)
        if (g_ascii_isalnum(*at) || name->len > start)
            g_string_append_c(name, g_ascii_isalnum(*at) ? *at : '_');
    if (name->len > start)
        g_string_append_c(name, '-');
}

char *game_files_name(const Contest *contest, const Matchup *matchup) {
    const ContestMap *map = contest_map(contest, matchup->map);
    GString *name = g_string_new("");
    append_name_part(name, map->name);
    g_string_append_printf(name, "%d-", matchup->deal + 1);
    Seed hash = seed_derive(&map->identity, contest->seed, (uint64_t)matchup->deal);
    for (int seat = 0; seat < matchup->seat_count; seat++) {
        const Entrant *entrant = contest_entrant(contest, matchup->seats[seat].entrant);
        if (seat < NAMED_SEATS)
            append_name_part(name, entrant->name);
        hash = seed_derive(&hash, entrant->name, 0);
        hash = seed_derive(&hash, entrant->digest, contest->sandboxed);
    }
    g_autofree char *digits = seed_to_hex(&hash);
    g_string_append_len(name, digits, HASH_DIGITS);
    return g_string_free(name, false);
}

// The game that a file belongs to; NULL for one that is not ours. The caller frees it.
static char *game_of_file(const char *file) {
    size_t length = strcspn(file, ".");
    if (length <= HASH_DIGITS || file[length - HASH_DIGITS - 1] != '-' ||
        strspn(file + length - HASH_DIGITS, "0123456789abcdef") != HASH_DIGITS)
        return NULL;
    return g_strndup(file, length);
}

static bool make_folder(const char *path, GError **error) {
    return g_mkdir_with_parents(path, 0777) == 0 ||
           error_failure(error, "Cannot make the folder %s: %s.", path, g_strerror(errno));
}

GameFiles *game_files_open(const char *folder, Contest *contest, GError **error) {
    g_autofree char *replays = g_build_filename(folder, "replays", NULL);
    g_autofree char *logs = g_build_filename(folder, "logs", NULL);
    if (!make_folder(replays, error) || !make_folder(logs, error))
        return NULL;
    GameFiles *game_files = g_new(GameFiles, 1);
    *game_files = (GameFiles){g_strdup(folder), contest};
    return game_files;
}

void game_files_free(GameFiles *game_files) {
    g_free(game_files->folder);
    g_free(game_files);
}

static GHashTable *game_names(const Contest *contest, bool only_played) {
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < contest->matchups->len; index++) {
        const Matchup *matchup = contest_matchup(contest, index);
        if (!only_played || matchup->state == MATCHUP_PLAYED)
            g_hash_table_add(names, game_files_name(contest, matchup));
    }
    return names;
}

static bool move_file(const char *from, const char *to, const char *file, GError **error) {
    g_autofree char *old_path = g_build_filename(from, file, NULL);
    g_autofree char *new_path = to ? g_build_filename(to, file, NULL) : NULL;
    if (to && !make_folder(to, error))
        return false;
    return (to ? g_rename(old_path, new_path) : g_unlink(old_path)) == 0 ||
           error_failure(error, "Cannot move %s away: %s.", old_path, g_strerror(errno));
}

// Moves the files of the games that are `listed`, or of those that are not; with no `to` it deletes
// them. It also deletes what a killed run left half written.
static bool move_games(const char *from, const char *to, GHashTable *names, bool listed,
                       GError **error) {
    g_autoptr(GDir) folder = g_dir_open(from, 0, NULL);
    for (const char *file; folder && (file = g_dir_read_name(folder));) {
        g_autofree char *game = game_of_file(file);
        if (!game)
            continue;
        bool whole = g_str_has_suffix(file, ".replay") || g_str_has_suffix(file, ".log");
        if ((!whole || g_hash_table_contains(names, game) == listed) &&
            !move_file(from, whole ? to : NULL, file, error))
            return false;
    }
    return true;
}

// A replay that cannot be read is played again.
static void restore(const GameFiles *game_files, Matchup *matchup) {
    g_autofree char *name = game_files_name(game_files->contest, matchup);
    g_autofree char *replay = g_strdup_printf("%s/" GAME_REPLAY_PATH, game_files->folder, name);
    g_autofree char *first_try = g_strdup_printf("%s/" FIRST_TRY_PATH, game_files->folder, name);
    g_autoptr(Record) record = record_load(replay, NULL);
    if (record && record->n_outcomes == (size_t)matchup->seat_count && record_verify(record, NULL))
        matchup_set_result(matchup, record->outcomes);
    else if (g_file_test(first_try, G_FILE_TEST_EXISTS))
        matchup->state = MATCHUP_LATE;
}

bool game_files_resume(GameFiles *game_files, GError **error) {
    g_autoptr(GHashTable) names = game_names(game_files->contest, false);
    for (size_t shelf = 0; shelf < G_N_ELEMENTS(SHELVES); shelf++) {
        g_autofree char *current = g_build_filename(game_files->folder, SHELVES[shelf], NULL);
        g_autofree char *aside =
            g_build_filename(game_files->folder, SET_ASIDE, SHELVES[shelf], NULL);
        if (!move_games(current, aside, names, false, error) ||
            !move_games(aside, current, names, true, error))
            return false;
    }
    for (size_t index = 0; index < game_files->contest->matchups->len; index++)
        restore(game_files, contest_matchup(game_files->contest, index));
    return true;
}

bool game_files_prune(GameFiles *game_files, GError **error) {
    g_autoptr(GHashTable) names = game_names(game_files->contest, true);
    for (size_t shelf = 0; shelf < G_N_ELEMENTS(SHELVES); shelf++) {
        g_autofree char *current = g_build_filename(game_files->folder, SHELVES[shelf], NULL);
        if (!move_games(current, NULL, names, false, error))
            return false;
    }
    return true;
}

static bool write_first_try(const GameFiles *game_files, const char *name, const Record *record,
                            GError **error) {
    g_autofree char *path = g_strdup_printf("%s/" FIRST_TRY_PATH, game_files->folder, name);
    g_autofree char *shelf = g_path_get_dirname(path);
    return make_folder(shelf, error) && record_save(record, path, error);
}

// The replay comes last, so that a game with a replay has its logs.
bool game_files_write(GameFiles *game_files, const Matchup *matchup, const JobResult *result,
                      GError **error) {
    g_autofree char *name = game_files_name(game_files->contest, matchup);
    if (matchup->state == MATCHUP_LATE)
        return write_first_try(game_files, name, result->record, error);
    for (int seat = 0; seat < matchup->seat_count; seat++) {
        g_autofree char *log = g_strdup_printf("%s/" GAME_LOG_PATH, game_files->folder, name, seat);
        if (!result->logs[seat])
            g_unlink(log);
        else if (!g_file_set_contents(log, result->logs[seat], -1, error))
            return false;
    }
    g_autofree char *replay = g_strdup_printf("%s/" GAME_REPLAY_PATH, game_files->folder, name);
    return record_save(result->record, replay, error);
}
